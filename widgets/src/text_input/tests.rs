use cloisonne_core::text::CaretMove;
use cloisonne_core::{Key, Modifiers};

use super::keys::{Command, Keymap};

#[test]
fn each_platform_has_its_own_shortcuts() {
    let (control, alt, meta) = (Modifiers::CONTROL, Modifiers::ALT, Modifiers::META);
    for (modifiers, key, mac, pc) in [
        (meta, 'c'.into(), Some(Command::Copy), None),
        (control, 'a'.into(), Some(Command::Move(CaretMove::LineStart)), Some(Command::SelectAll)),
        (control, 'y'.into(), None, Some(Command::Redo)),
        (alt, Key::Left, Some(Command::Move(CaretMove::WordLeft)), None),
        (control, Key::Left, None, Some(Command::Move(CaretMove::WordLeft))),
        (Modifiers::SHIFT, Key::Insert, None, Some(Command::Paste)),
        // AltGr, which types.
        (control | alt, 'a'.into(), None, None),
    ] {
        assert_eq!([Keymap::Mac, Keymap::Pc].map(|map| map.command(key, modifiers)), [mac, pc]);
    }
}
