//! Files whose names or contents come from a stranger.

use cloisonne::files;

#[cfg(feature = "images")]
use super::*;

#[test]
fn a_link_finds_only_regular_files_within_its_folder() {
    let outer = tempfile::tempdir().unwrap();
    let folder = outer.path().join("notes");
    std::fs::create_dir_all(folder.join("art")).unwrap();
    let secret = outer.path().join("secret");
    for file in [&secret, &folder.join("art/a b.png")] {
        std::fs::write(file, "12345").unwrap();
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(outer.path(), folder.join("up")).unwrap();

    let found = files::within(&folder, "./art/a%20b.png?raw=1").unwrap();
    assert_eq!(found, folder.join("art/a b.png"));
    let absolute = secret.to_str().unwrap();
    let address = format!("file://{absolute}");
    for link in [absolute, &address, "../secret", "art/%2E%2E/../secret", "up/secret", "art", ""] {
        assert!(files::within(&folder, link).is_err(), "{link}");
    }
    let (inner, stray) = (folder.join("a/b/page.md"), folder.join("art/page.md"));
    assert_eq!(files::linked_from(&folder, &inner, "../../art/a%20b.png").unwrap(), found);
    assert!(files::linked_from(&folder, &inner, "../../../secret").is_err());
    assert_eq!(files::linked_from("elsewhere", &stray, "a%20b.png").unwrap(), found);
    assert!(files::linked_from("elsewhere", &stray, "../../secret").is_err());
    assert!(files::within("", "Cargo.toml").is_ok());
    assert_eq!(files::read(&found, 5).unwrap(), b"12345");
    assert!(files::read(&found, 4).unwrap_err().to_string().contains("limit of 4 bytes"));
}

#[cfg(all(unix, feature = "images", feature = "svg"))]
#[test]
fn a_pipe_or_a_device_is_refused_unopened() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe.png");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    for path in [&pipe, std::path::Path::new("/dev/zero"), folder.path()] {
        let errors =
            [Image::open(path).unwrap_err().to_string(), Svg::open(path).unwrap_err().to_string()];
        assert!(errors.iter().all(|said| said.contains("not a regular file")), "{errors:?}");
    }
}

#[cfg(feature = "images")]
fn encoded(side: u32, shade: u8, format: ::image::ImageFormat) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    ::image::GrayImage::from_pixel(side, side, [shade].into())
        .write_to(&mut bytes, format)
        .unwrap();
    bytes.into_inner()
}

#[cfg(feature = "images")]
#[test]
fn a_header_that_claims_more_than_the_file_can_hold_is_refused() {
    let mut jpeg = encoded(8, 0, ::image::ImageFormat::Jpeg);
    let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..][..4].copy_from_slice([9000u16.to_be_bytes(); 2].as_flattened());
    let png = encoded(2000, 0, ::image::ImageFormat::Png);
    assert_eq!(Image::decode(&png).unwrap().width(), 2000);
    for (bytes, claim) in [(&jpeg[..], "9000x9000"), (&png[..200], "2000x2000")] {
        let said = Image::decode(bytes).unwrap_err().to_string();
        assert!(said.contains(claim) && said.contains("cannot hold"), "{said}");
    }
}

#[cfg(feature = "images")]
#[test]
fn a_picture_that_is_opened_again_shares_its_pixels_until_its_file_changes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("logo.png");
    let open = |shade| {
        std::fs::write(&path, encoded(4, shade, ::image::ImageFormat::Png)).unwrap();
        Image::open(&path).unwrap()
    };
    let [first, again, changed] = [10, 10, 20].map(open);
    assert_eq!(first.pixels().data().as_ptr(), again.pixels().data().as_ptr());
    assert_eq!([first, changed].map(|image| image.pixels().data()[0]), [10, 20]);
}
