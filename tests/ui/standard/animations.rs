//! GIF and WebP files, and how the animated ones play and rest.

use ::image::codecs::gif::{GifEncoder, Repeat};
use ::image::codecs::webp::WebPEncoder;
use ::image::{Delay, ExtendedColorType, Frame, RgbaImage};
use cloisonne::display::Paint;
use cloisonne::{ImageError, Playback};
use cloisonne_core::driver::{self, probe};

use super::*;

const FRAME: Duration = Duration::from_millis(100);

/// A GIF of 4 by 4 pixels, with a frame for each shade of red.
fn gif(reds: &[u8], millis: u32, repeat: Option<Repeat>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = GifEncoder::new(&mut bytes);
    repeat.into_iter().for_each(|repeat| encoder.set_repeat(repeat).unwrap());
    for &red in reds {
        let pixels = RgbaImage::from_pixel(4, 4, [red, 60, 40, 255].into());
        let delay = Delay::from_numer_denom_ms(millis, 1);
        encoder.encode_frame(Frame::from_parts(pixels, 0, 0, delay)).unwrap();
    }
    drop(encoder);
    bytes
}

fn looping(reds: &[u8]) -> Vec<u8> {
    gif(reds, 100, Some(Repeat::Infinite))
}

fn still_webp(red: u8) -> Vec<u8> {
    let (mut bytes, pixels) = (Vec::new(), [red, 60, 40, 255].repeat(16));
    WebPEncoder::new_lossless(&mut bytes).encode(&pixels, 4, 4, ExtendedColorType::Rgba8).unwrap();
    bytes
}

fn chunk(tag: &[u8; 4], data: &[u8]) -> Vec<u8> {
    [tag, &(data.len() as u32).to_le_bytes(), data, &[0][..data.len() % 2]].concat()
}

/// An animated WebP whose frames of 4 by 4 pixels are at the top left of a canvas of this side.
fn webp(reds: &[u8], side: u32, plays: u8) -> Vec<u8> {
    let side = &(side - 1).to_le_bytes()[..3];
    let mut body = b"WEBP".to_vec();
    body.extend(chunk(b"VP8X", &[&[0x12, 0, 0, 0], side, side].concat()));
    body.extend(chunk(b"ANIM", &[0, 0, 0, 0, plays, 0]));
    for &red in reds {
        let header = [0, 0, 0, 0, 0, 0, 3, 0, 0, 3, 0, 0, 100, 0, 0, 2];
        body.extend(chunk(b"ANMF", &[&header, &still_webp(red)[12..]].concat()));
    }
    chunk(b"RIFF", &body)
}

fn show(bytes: &[u8]) -> View<ImageBox> {
    image(Image::decode(bytes).unwrap()).css("width: 20px; height: 20px; flex-shrink: 0")
}

fn images(app: &Harness) -> Vec<Image> {
    let layers = drawn(app).filter_map(|item| match item {
        Item::Panel(panel) => panel.layers.as_deref(),
        _ => None,
    });
    let image =
        |paint: &Paint| if let Paint::Image(own) = paint { Some(own.clone()) } else { None };
    layers.flatten().filter_map(|layer| image(&layer.paint)).collect()
}

/// The red of the first pixel of each image that is drawn.
fn reds(app: &Harness) -> Vec<u8> {
    images(app).iter().map(|image| image.pixels().data()[0]).collect()
}

/// What the first image shows in the middle of each of the next frames.
fn watch<const N: usize>(app: &mut Harness) -> [u8; N] {
    std::array::from_fn(|_| {
        app.wait(FRAME / 2);
        let red = reds(app)[0];
        app.wait(FRAME / 2);
        red
    })
}

#[track_caller]
fn assert_rests(app: &mut Harness) {
    app.wait(A_WHILE);
    let frames = app.frames();
    assert_eq!((app.host_mut().next_wake(), app.ui().census().timers), (None, 0));
    assert!(!driver::has_posted_work(app.ui()));
    app.wait(A_WHILE);
    assert_eq!(app.frames(), frames);
}

#[track_caller]
fn assert_plays(app: &mut Harness) {
    let [first, second] = watch(app);
    assert_ne!(first, second);
}

#[test]
fn a_still_gif_or_webp_is_drawn_and_costs_no_frames() {
    let mut unended = gif(&[200], 0, Some(Repeat::Infinite));
    unended.pop();
    for bytes in [still_webp(200), webp(&[200], 4, 0), gif(&[200], 0, None), unended] {
        let (app, _) = &mut start((), |_| show(&bytes));
        assert_eq!(images(app)[0].pixels().data(), [200, 60, 40, 255].repeat(16));
        assert!(!images(app)[0].is_animated());
        assert_rests(app);
    }
}

#[test]
fn an_animation_plays_as_often_as_its_file_says() {
    let (endless, once, twice) =
        ([1, 2, 3, 1, 2, 3, 1], [1, 2, 3, 3, 3, 3, 3], [1, 2, 3, 1, 2, 3, 3]);
    for (bytes, expected) in [
        (looping(&[1, 2, 3]), endless),
        (gif(&[1, 2, 3], 0, Some(Repeat::Infinite)), endless),
        (gif(&[1, 2, 3], 200, Some(Repeat::Infinite)), [1, 1, 2, 2, 3, 3, 1]),
        (gif(&[1, 2, 3], 100, None), once),
        (gif(&[1, 2, 3], 100, Some(Repeat::Finite(1))), twice),
        (webp(&[1, 2, 3], 4, 0), endless),
        (webp(&[1, 2, 3], 4, 2), twice),
    ] {
        let (app, _) = &mut start((), |_| show(&bytes));
        assert_eq!(watch(app), expected);
        if expected[6] == 3 {
            assert_rests(app);
        }
    }
}

#[test]
fn a_frame_repaints_only_its_views_which_share_it() {
    let bytes = looping(&[1, 2, 3]);
    let (app, _) =
        &mut start((), |_| row().child(label("Text")).children([show(&bytes), show(&bytes)]));
    app.wait(FRAME * 3 / 2);
    let (second, frames) = (images(app), app.frames());
    assert!(reds(app) == [2, 2] && second[0] == second[1]);
    app.wait(FRAME * 30);
    assert_eq!((app.frames() - frames, app.ui().census().timers), (30, 1));
    assert_eq!((app.stats().painted, app.stats().laid_out), (2, 0));
    assert!(images(app) == second, "a small animation is decoded once");
}

#[test]
fn a_large_animation_keeps_no_frame_that_it_has_shown() {
    let (app, _) = &mut start((), |_| show(&webp(&[1, 2, 3, 4, 5], 512, 0)));
    app.wait(FRAME * 3 / 2);
    let second = images(app)[0].pixels().downgrade();
    app.wait(FRAME * 5);
    assert!(reds(app) == [2] && second.upgrade().is_none());
}

#[test]
fn an_animation_rests_while_it_is_unseen() {
    let (app, _) = &mut start((), |_| {
        let tall = column().child(show(&looping(&[1, 2, 3])).id("it")).child(panel().height(2000));
        scroll_view(tall).id("page").size(100, 100)
    });
    let [it, page] = ["it", "page"].map(|id| app.ui().find(id).unwrap());
    assert_plays(app);
    app.edit(|ui| ui.scroll_to(page, (0.0, 500.0)));
    app.wait(A_WHILE * 5);
    assert_rests(app);
    app.edit(|ui| ui.scroll_to(page, (0.0, 0.0)));
    assert_plays(app);
    for [hidden, shown] in [
        ["display: none", "display: flex"],
        ["visibility: hidden", "visibility: visible"],
        ["opacity: 0", "opacity: 1"],
        ["transform: translate(900px)", "transform: none"],
    ] {
        for id in [page, it] {
            app.edit(|ui| ui.merge_style(id, &Style::new().css(hidden)));
            assert_rests(app);
            app.edit(|ui| ui.merge_style(id, &Style::new().css(shown)));
            assert_plays(app);
        }
    }
    app.resize([0, 0], 1.0);
    assert_rests(app);
    app.resize([800, 600], 1.0);
    assert_plays(app);
    app.edit(|ui| ui.remove(it));
    assert_rests(app);
}

#[test]
fn an_animation_rests_while_less_motion_is_asked_for() {
    let (app, _) = &mut start((), |_| show(&looping(&[1, 2, 3])));
    for _ in 0..2 {
        let before = reds(app);
        app.edit(|ui| driver::set_reduced_motion(ui, true));
        assert_rests(app);
        assert_eq!(reds(app), before);
        app.edit(|ui| driver::set_reduced_motion(ui, false));
        assert_plays(app);
    }
}

#[test]
fn another_image_takes_the_place_of_an_animation() {
    let all = [looping(&[1, 2]), looping(&[7, 8]), still_webp(9)].map(|own| Image::decode(&own));
    let (app, index) = &mut start(0, |index| {
        image(all[0].clone()).bind(ImageBox::set_image, move |ui| all[index.get(ui)].clone())
    });
    assert_eq!(watch(app), [1, 2]);
    app.edit(|ui| index.set(ui, 1));
    assert_eq!(watch(app), [7, 8, 7]);
    app.edit(|ui| index.set(ui, 2));
    assert_rests(app);
    assert_eq!(reds(app), [9]);
}

#[test]
fn an_animation_that_does_not_fit_in_memory_waits_for_one_that_rests() {
    const { assert!(Playback::MAX_BYTES / (5 * 4 * 2048 * 2048) == 3) };
    let (app, _) = &mut start((), |_| {
        row().children(
            [10, 20, 30, 40].map(|red| show(&webp(&[red, red + 1], 2048, 0)).id(red.to_string())),
        )
    });
    app.wait(FRAME * 3 / 2);
    assert_eq!(reds(app), [11, 21, 31, 40]);
    let first = app.ui().find("10").unwrap();
    app.edit(|ui| ui.merge_style(first, &Style::new().visible(false)));
    // The first finds that it is unseen within two turns, and the last then shows its first frame.
    app.wait(FRAME * 3);
    assert_eq!(reds(app), [20, 30, 41]);
    app.edit(|ui| ui.merge_style(first, &Style::new().visible(true)));
    assert_eq!(reds(app)[0], 10);
}

#[test]
fn a_damaged_file_is_named_and_a_bomb_refused() {
    let with = |mut file: Vec<u8>, at: usize, bytes: &[u8]| {
        file[at..at + bytes.len()].copy_from_slice(bytes);
        file
    };
    let (two, folder) = (looping(&[1, 2]), tempfile::tempdir().unwrap());
    let frame = two.iter().position(|&byte| byte == b',').unwrap();
    let path = folder.path().join("cat.img");
    let open = |bytes: &[u8]| -> Result<Image, ImageError> {
        std::fs::write(&path, bytes).unwrap();
        Image::open(&path)
    };
    for (bytes, cause) in [
        (two[..8].to_vec(), "header is damaged"),
        (two[..two.len() - 6].to_vec(), "cannot decode"),
        (webp(&[1, 2], 4, 0)[..90].to_vec(), "ends before its data"),
        (with(webp(&[1, 2], 4, 0), 58, &[1]), "not of the size"),
        (with(two.clone(), 6, &[0xFF; 4]), "16384 a side"),
        (with(two.clone(), frame + 5, &[0xFF; 4]), "16384 a side"),
        (with(gif(&[1], 0, None), 6, &[0, 32, 0, 32]), "limit of 16777216"),
        (with(still_webp(1), 21, &[0xFF, 0xDF, 0xFF, 0x07]), "limit of 16777216"),
        (webp(&[1, 2], 2049, 0), "limit of 4194304 for an animation"),
        ([two.clone(), vec![0; 64 << 20]].concat(), "limit of 67108864 bytes"),
    ] {
        let said = open(&bytes).unwrap_err().to_string();
        assert!(said.contains("cat.img") && said.contains(cause), "{said}");
    }

    let mut late = webp(&[1, 2, 3], 4, 0);
    let last = late.windows(4).rposition(|tag| tag == b"VP8L").unwrap();
    late[last + 8] = 0;
    let (app, _) = &mut start((), |_| image(open(&late)));
    assert_eq!(watch(app), [1, 2, 2, 2]);
    assert_rests(app);
    let said = probe::take_logged();
    assert!(said.len() == 1 && said[0].contains("cat.img"), "{said:?}");
}
