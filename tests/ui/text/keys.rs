//! Shortcuts, pressed while a field has the focus.

use super::field::{Log, mount, text_of};
use cloisonne::Input;
use cloisonne::prelude::*;

const CONTROL: Modifiers = Modifiers::CONTROL;

/// The shortcuts that run, and then the text that is typed.
fn outcome(bound: &[Shortcut], held: Modifiers, typed: char, alias: Option<char>) -> String {
    let ran = Log::default();
    let page = bound.iter().fold(row().child(text_input().autofocus()), |page, &keys| {
        let ran = ran.clone();
        page.shortcut(keys, move |_| ran.borrow_mut().push(keys.to_string()))
    });
    let (h, _) = &mut mount(page);
    h.input(Input::Modifiers(held));
    alias.into_iter().for_each(|alias| h.input(Input::KeyAlias(alias.into())));
    h.input(Input::KeyDown(typed.into(), Some(typed.into())));
    ran.borrow().concat() + &text_of(h, h.focused().unwrap().typed())
}

#[test]
fn a_shortcut_never_types() {
    for held in
        [Modifiers::ALT, Modifiers::ALT | Modifiers::SHIFT, CONTROL | Modifiers::ALT, CONTROL]
    {
        let keys = Shortcut::new(held, 'n');
        assert_eq!(outcome(&[keys], held, 'n', None), keys.to_string());
        assert!(cfg!(target_os = "macos") || outcome(&[], held, 'n', None).is_empty());
    }
}

#[test]
fn control_with_alt_types_a_symbol_that_is_no_shortcut() {
    let held = CONTROL | Modifiers::ALT;
    assert_eq!(outcome(&[], held, '@', None), "@");
    assert_eq!(outcome(&[Shortcut::new(held, '@')], held, '@', None), "Ctrl+Alt+@");
}

#[test]
fn a_key_runs_the_shortcut_that_is_most_like_it() {
    let shifted = CONTROL | Modifiers::SHIFT;
    let [one, minus, six] = ['1', '-', '6'].map(|key| Shortcut::new(CONTROL, key));
    // French has - under its 6, and needs Shift for its digits.
    assert_eq!(outcome(&[six], CONTROL, '-', Some('6')), "Ctrl+6");
    assert_eq!(outcome(&[six, minus], CONTROL, '-', Some('6')), "Ctrl+-");
    assert_eq!(outcome(&[one], shifted, '1', None), "Ctrl+1");
    for (typed, alias) in [('1', None), ('!', Some('1'))] {
        assert_eq!(
            outcome(&[one, Shortcut::new(shifted, '1')], shifted, typed, alias),
            "Ctrl+Shift+1"
        );
    }
    assert_eq!(outcome(&[one], shifted, '!', Some('1')), "");
}
