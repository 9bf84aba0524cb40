//! A canvas takes no text, so an unseen text area beside it has the focus.
//!
//! Keys go on from there to the canvas, where winit reads them. What an input method, a dead key or
//! a keyboard on the screen types, and what is pasted, comes to the text area alone.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo_events::EventListener;
use kurbo::Rect;
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{
    ClipboardEvent, CompositionEvent, Event, FocusOptions, HtmlCanvasElement, HtmlTextAreaElement,
    KeyboardEvent, KeyboardEventInit,
};
use winit::event::{Ime, WindowEvent};

use super::{Events, clipboard, dom};

/// The text area's style. The font is 16px because a phone zooms in on a field with smaller text.
const UNSEEN: &str = "position: absolute; left: 0; top: 0; width: 1px; height: 1px; margin: 0; \
    padding: 0; border: 0; font-size: 16px; white-space: pre; overflow: hidden; resize: none; \
    opacity: 0; pointer-events: none";

/// The `keyCode` of a key that an input method has taken.
const TAKEN: u32 = 229;

thread_local! {
    /// One for each window, oldest first.
    static TYPISTS: RefCell<Vec<Rc<Typist>>> = const { RefCell::new(Vec::new()) };
}

pub(super) struct Keyboard {
    typist: Rc<Typist>,
    _listeners: Vec<EventListener>,
}

struct Typist {
    area: HtmlTextAreaElement,
    canvas: HtmlCanvasElement,
    events: Events,
    is_composing: Cell<bool>,
    /// A paste shortcut's key event, held back until the `paste` event brings the text.
    pasting: RefCell<Option<KeyboardEvent>>,
}

impl Keyboard {
    pub fn beside(canvas: HtmlCanvasElement, events: Events) -> Self {
        let area: HtmlTextAreaElement = dom::element("textarea", UNSEEN).unchecked_into();
        let unhelped = ["autocapitalize", "autocomplete", "autocorrect"].map(|name| (name, "off"));
        dom::set_attributes(&area, &unhelped);
        area.set_spellcheck(false);
        canvas.remove_attribute("tabindex").unwrap_throw();
        canvas.after_with_node_1(&area).unwrap_throw();
        let (is_composing, pasting) = Default::default();
        let typist = Rc::new(Typist { area, canvas, events, is_composing, pasting });

        fn with<E>(typist: &Rc<Typist>, handler: fn(&Typist, &E)) -> impl Fn(&E) + use<E> {
            let typist = typist.clone();
            move |event| handler(&typist, event)
        }
        let Typist { area, canvas, .. } = &*typist;
        let take_focus = |typist: &Typist, _: &Event| typist.focus();
        let listeners = vec![
            dom::on(area, "keydown", with(&typist, Typist::key_down)),
            dom::on(area, "keyup", with(&typist, Typist::key_up)),
            dom::on(area, "paste", with(&typist, Typist::paste)),
            dom::on(area, "input", with(&typist, Typist::input)),
            dom::on(
                area,
                "compositionstart",
                with(&typist, |typist, _: &Event| typist.is_composing.set(true)),
            ),
            dom::on(area, "compositionend", with(&typist, Typist::end_composition)),
            dom::on(area, "focus", with(&typist, Typist::pass_focus)),
            dom::on(area, "blur", with(&typist, Typist::pass_focus)),
            dom::on(canvas, "pointerdown", with(&typist, take_focus)),
            // A phone shows its keyboard only for a focus that is taken as a finger lifts.
            dom::on(canvas, "touchend", with(&typist, take_focus)),
        ];
        TYPISTS.with_borrow_mut(|all| all.push(typist.clone()));
        let keyboard = Self { typist, _listeners: listeners };
        keyboard.restart_ime(false);
        keyboard.typist.focus();
        keyboard
    }

    pub fn restart_ime(&self, wanted: bool) {
        let Typist { area, is_composing, .. } = &*self.typist;
        is_composing.set(false);
        area.set_value("");
        area.set_read_only(!wanted);
        dom::set_attributes(area, &[("inputmode", if wanted { "text" } else { "none" })]);
    }

    /// Moves the text area to the caret, since an input method shows its candidates beside it.
    pub fn place(&self, caret: Rect) {
        let style = self.typist.area.style();
        for (name, length) in [("left", caret.x0), ("top", caret.y0), ("height", caret.height())] {
            style.set_property(name, &format!("{length}px")).unwrap_throw();
        }
    }
}

impl Drop for Keyboard {
    /// Passes the focus to the newest other window. The page would leave nothing focused.
    fn drop(&mut self) {
        let newest = TYPISTS.with_borrow_mut(|all| {
            all.retain(|typist| !Rc::ptr_eq(typist, &self.typist));
            all.last().cloned()
        });
        let window = self.typist.area.parent_element().and_then(|inner| inner.parent_element());
        let focused = dom::document().active_element();
        if window.is_some_and(|window| window.contains(focused.as_deref())) {
            newest.into_iter().for_each(|typist| typist.focus());
        }
    }
}

impl Typist {
    fn focus(&self) {
        let options = FocusOptions::new();
        options.set_prevent_scroll(true);
        self.area.focus_with_options(&options).unwrap_throw();
    }

    fn pass_focus(&self, event: &Event) {
        self.canvas.dispatch_event(&Event::new(&event.type_()).unwrap_throw()).unwrap_throw();
    }

    fn key_down(&self, event: &KeyboardEvent) {
        let key = event.key();
        let has_level = event.get_modifier_state("AltGraph")
            || event.alt_key() && !event.meta_key() && dom::is_apple();
        let types_here = key == "Dead" || has_level && key.chars().count() == 1;
        if event.is_composing() || event.key_code() == TAKEN || types_here && !self.area.read_only()
        {
            return;
        }
        clipboard::forget_paste();
        if pastes(event) {
            self.pasting.replace(Some(event.clone()));
            return;
        }
        if !is_the_browsers(event) {
            event.prevent_default();
        }
        self.pass_key(event);
    }

    fn key_up(&self, event: &KeyboardEvent) {
        // With nothing to paste, some browsers send no event.
        self.pasting.take().iter().chain([event]).for_each(|event| self.pass_key(event));
    }

    fn pass_key(&self, event: &KeyboardEvent) {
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
        event.prevent_default();
        let text = event.clipboard_data().and_then(|data| data.get_data("text/plain").ok());
        let text = text.unwrap_or_default();
        match self.pasting.take() {
            Some(keys) => {
                clipboard::offer_paste(text);
                self.pass_key(&keys);
            }
            // No key is waiting, so the paste came from the browser's own menu.
            None => self.commit(text),
        }
    }

    fn input(&self, _: &Event) {
        let text = self.area.value();
        if !self.is_composing.get() {
            return self.commit(text);
        }
        let units = self.area.selection_end().ok().flatten().unwrap_or(u32::MAX);
        let before = Vec::from_iter(text.encode_utf16().take(units as usize));
        let caret = text.floor_char_boundary(String::from_utf16_lossy(&before).len());
        self.events.push(WindowEvent::Ime(Ime::Preedit(text, Some((caret, caret)))));
    }

    fn end_composition(&self, event: &CompositionEvent) {
        if self.is_composing.replace(false) {
            self.events.push(WindowEvent::Ime(Ime::Preedit(String::new(), None)));
            self.commit(event.data().unwrap_or_default());
        }
    }

    fn commit(&self, text: String) {
        self.area.set_value("");
        if !text.is_empty() {
            self.events.push(WindowEvent::Ime(Ime::Commit(text)));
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
    !event.alt_key() && (is_insert || command(event).as_deref() == Some("v"))
}

/// Keys that zoom, reload, go to another address or tab, or open the developer tools. The app hears
/// them too.
fn is_the_browsers(event: &KeyboardEvent) -> bool {
    match command(event).as_deref() {
        Some("+" | "=" | "-" | "l" | "r" | "tab") => true,
        Some("i" | "j") => event.shift_key() || event.alt_key(),
        Some(digit) if digit.parse::<u8>().is_ok() => true,
        None if event.alt_key() && !dom::is_apple() => {
            matches!(&*event.key(), "ArrowLeft" | "ArrowRight")
        }
        _ => matches!(&*event.key(), "F5" | "F11" | "F12" | "BrowserBack" | "BrowserForward"),
    }
}
