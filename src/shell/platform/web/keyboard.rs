//! A canvas takes no text, so an unseen element over it has the focus. Keys go on from there to the
//! canvas, where winit reads them.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_events::EventListener;
use wasm_bindgen::UnwrapThrowExt;
use web_sys::{ClipboardEvent, HtmlCanvasElement, HtmlElement, KeyboardEvent, KeyboardEventInit};
use winit::event::{Ime, WindowEvent};
use winit::keyboard::ModifiersState;

use super::events::Events;
use super::focus::Focus;
use super::{clipboard, dom};
use crate::driver::{Keymap, Way};

/// The `keyCode` of a key that an input method has taken.
const TAKEN: u32 = 229;

struct Keyboard {
    canvas: HtmlCanvasElement,
    focus: Rc<Focus>,
    events: Events,
    /// A paste shortcut's key event, held back until the `paste` event brings the text.
    pasting: RefCell<Option<KeyboardEvent>>,
}

pub(super) fn listen(
    layer: &HtmlElement,
    canvas: &HtmlCanvasElement,
    focus: &Rc<Focus>,
    events: &Events,
) -> [EventListener; 3] {
    let (canvas, focus, events) = (canvas.clone(), focus.clone(), events.clone());
    let keyboard = Rc::new(Keyboard { canvas, focus, events, pasting: RefCell::default() });
    let (down, up) = (keyboard.clone(), keyboard.clone());
    [
        dom::on(layer, "keydown", move |event| down.key_down(event)),
        dom::on(layer, "keyup", move |event| up.key_up(event)),
        // Outside a field, a paste goes to the page's selection and not to its focus.
        dom::on(&dom::document(), "paste", move |event| keyboard.paste(event)),
    ]
}

impl Keyboard {
    fn key_down(&self, event: &KeyboardEvent) {
        let key = event.key();
        // Option types in the app itself, so that it can also make a shortcut.
        let has_level = event.get_modifier_state("AltGraph") && !Keymap::current().is_mac();
        let types_here = key == "Dead" || has_level && key.chars().count() == 1;
        let in_field =
            || self.focus.holder().is_some_and(|own| own.matches(":read-write") == Ok(true));
        if event.is_composing() || event.key_code() == TAKEN || types_here && in_field() {
            return;
        }
        clipboard::forget_paste();
        if pastes(event) {
            self.pasting.replace(Some(event.clone()));
            return;
        }
        self.focus.has_tabbed_out.set(false);
        self.pass_key(event);
        if self.focus.has_tabbed_out.take() {
            self.focus.leave(if event.shift_key() { Way::Backward } else { Way::Forward });
        } else if !is_the_browsers(event) {
            event.prevent_default();
        }
    }

    fn key_up(&self, event: &KeyboardEvent) {
        // With nothing to paste, some browsers send no event.
        self.pasting.take().iter().chain([event]).for_each(|event| self.pass_key(event));
    }

    fn pass_key(&self, event: &KeyboardEvent) {
        // winit tells of the modifiers only after the key. One that went down in another tab has no
        // key of its own here, so the first shortcut would be typed as a letter.
        let mut held = ModifiersState::empty();
        held.set(ModifiersState::SHIFT, event.shift_key());
        held.set(ModifiersState::CONTROL, event.ctrl_key());
        held.set(ModifiersState::ALT, event.alt_key());
        held.set(ModifiersState::SUPER, event.meta_key());
        self.events.push(WindowEvent::ModifiersChanged(held.into()));
        let copy = KeyboardEventInit::new();
        copy.set_key(&event.key());
        copy.set_code(&event.code());
        copy.set_location(event.location());
        copy.set_repeat(event.repeat());
        copy.set_shift_key(event.shift_key());
        copy.set_ctrl_key(event.ctrl_key());
        copy.set_alt_key(event.alt_key());
        copy.set_meta_key(event.meta_key());
        let copy = KeyboardEvent::new_with_keyboard_event_init_dict(&event.type_(), &copy);
        self.canvas.dispatch_event(&copy.unwrap_throw()).unwrap_throw();
    }

    fn paste(&self, event: &ClipboardEvent) {
        if self.focus.holder().is_none() {
            return;
        }
        event.prevent_default();
        let text = event.clipboard_data().and_then(|data| data.get_data("text/plain").ok());
        let text = text.unwrap_or_default();
        match self.pasting.take() {
            Some(keys) => {
                clipboard::offer_paste(text);
                self.pass_key(&keys);
            }
            // No key is waiting, so the paste came from the browser's own menu.
            None => self.events.push(WindowEvent::Ime(Ime::Commit(text))),
        }
    }
}

/// The key of a shortcut with Control or Command, by its place where the layout has no Latin letters.
fn command(event: &KeyboardEvent) -> Option<String> {
    let (key, code) = (event.key(), event.code());
    let key = code.strip_prefix("Key").filter(|_| !key.is_ascii()).unwrap_or(&key);
    (event.ctrl_key() || event.meta_key()).then(|| key.to_ascii_lowercase())
}

fn pastes(event: &KeyboardEvent) -> bool {
    let is_insert = event.key() == "Insert" && event.shift_key() && !event.ctrl_key();
    let is_v = command(event).as_deref() == Some("v");
    !event.alt_key()
        && if Keymap::current().is_mac() { is_v && event.meta_key() } else { is_v || is_insert }
}

/// Keys that zoom, reload, go to another address or tab, or open the developer tools. The app hears
/// them too.
fn is_the_browsers(event: &KeyboardEvent) -> bool {
    match command(event).as_deref() {
        Some("+" | "=" | "-" | "l" | "r" | "tab") => true,
        Some("[" | "]") => Keymap::current().is_mac(),
        Some("i" | "j") => event.shift_key() || event.alt_key(),
        Some(digit) if digit.parse::<u8>().is_ok() => true,
        None if event.alt_key() && !Keymap::current().is_mac() => {
            matches!(&*event.key(), "ArrowLeft" | "ArrowRight")
        }
        _ => matches!(&*event.key(), "F5" | "F11" | "F12" | "BrowserBack" | "BrowserForward"),
    }
}
