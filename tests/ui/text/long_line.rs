//! A field whose line is long enough to be kept in pieces.

use cloisonne::harness::Harness;
use cloisonne::prelude::*;

use super::field::{mount, text_of};
use super::reader::node;

const RECORD: &str = "{\"id\":12345,\"ok\":false},";

fn fields() -> [View<TextInput>; 3] {
    [text_area(), text_area().text_wrap(TextWrap::NoWrap), text_input()]
}

fn put_caret(h: &mut Harness, field: Handle<TextInput>, offset: usize) {
    h.edit(|ui| {
        ui.focus(field);
        ui.update(field, |field, cx| field.select(cx, offset..offset));
    });
}

#[test]
fn a_key_tells_a_screen_reader_as_much_in_a_long_line_as_in_a_shorter_one() {
    for (short, long) in fields().into_iter().zip(fields()) {
        let sent = [(short, 1000), (long, 10_000)].map(|(view, count)| {
            let (h, field) = &mut mount(view.initial_text(&RECORD.repeat(count)));
            put_caret(h, *field, 100);
            let (window, field) = (h.ui().window_of(*field).unwrap(), *field);
            h.host_mut().ui_mut().update(field, |field, cx| field.replace(cx, 100..100, "x"));
            let update = h.host_mut().access_update(window, false).unwrap();
            update.nodes.iter().filter_map(|(_, node)| node.value()).map(str::len).sum::<usize>()
        });
        assert!(sent[0] == sent[1] && (1..8192).contains(&sent[0]), "{sent:?} bytes");
    }
}

#[test]
fn a_screen_reader_has_the_whole_text_and_finds_the_caret_where_it_shows() {
    for view in fields() {
        let (h, field) = &mut mount(view.initial_text(&RECORD.repeat(1000)));
        put_caret(h, *field, 12_000);
        h.type_text("new");
        h.press(Shortcut::new(Modifiers::SHIFT, Key::Left));
        assert!(node(h, *field).document_range().text() == text_of(h, *field));
        let described = node(h, *field);
        let selection = described.text_selection().unwrap();
        assert_eq!(selection.text(), "w");
        let letter = selection.bounding_boxes()[0];
        let caret = h.edit(|ui| ui.update(*field, TextInput::caret_rect)).unwrap();
        let caret = caret + h.ui().bounds(*field).unwrap().origin().to_vec2();
        assert!((letter.x0 - caret.x0).hypot(letter.y0 - caret.y0) < 1.0, "{letter:?} {caret:?}");
    }
}
