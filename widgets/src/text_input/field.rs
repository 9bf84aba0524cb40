//! An editor joined to a widget's input, scrolling, caret and painting.

use std::time::Duration;

use cloisonne_core::kurbo::{Point, Rect, Size, Vec2};
use cloisonne_core::style::State;
use cloisonne_core::text::{CaretMove, Edit, Editor, TextLayout, Unit};
use cloisonne_core::{AccessCx, Action, Cx, Event, Key, MeasureCx, Measured, PointerButton};
use cloisonne_core::{EditAction, Modifiers, PaintCx, Space, TextCommand, Timer};

use super::edit_menu::EditMenu;

/// How long the caret stays on, and off.
const BLINK: Duration = Duration::from_millis(530);
/// The caret stays on after this many changes, about ten seconds, so that an idle app can sleep.
const MOST_BLINKS: u8 = 20;

/// The workings of a text field, for a widget that holds one. The widget hands it the calls of
/// `event`, `laid_out`, `paint` and `access`, and calls [`Field::follow_drag`] from `animate`.
pub struct Field {
    /// The text, with its selection and history.
    pub editor: Editor,
    pub(crate) placeholder: TextLayout,
    pub(crate) read_only: bool,
    /// Whether Enter submits.
    pub submits: bool,
    pub(crate) always_shows_selection: bool,
    /// Where the text is shown, before scrolling.
    area: Rect,
    /// Whether the field has the focus and its window is active.
    focused: bool,
    caret_on: bool,
    blink: Option<Timer>,
    blinks: u8,
    /// Where the pointer is, while it selects.
    drag: Option<Point>,
    /// Whether to scroll to the caret after the next layout.
    reveal: bool,
    /// Whether the user's last edit is not yet painted. Text from code then counts as correcting
    /// it.
    pub(super) is_being_answered: bool,
    /// A space would join two pasted cells into one number with groups.
    pub(super) pastes_line_ends_as_tabs: bool,
    menu: EditMenu,
}

/// What the user did, for the widget to report.
pub enum FieldOutcome {
    /// They changed the text.
    Edited(Edit),
    /// They pressed Enter in a field that [submits](Field::submits).
    Submitted,
}

impl Field {
    /// A field around `editor`.
    pub fn new(editor: Editor) -> Self {
        Self {
            editor,
            placeholder: TextLayout::default(),
            read_only: false,
            submits: false,
            always_shows_selection: false,
            area: Rect::ZERO,
            focused: false,
            caret_on: false,
            blink: None,
            blinks: 0,
            drag: None,
            reveal: false,
            is_being_answered: false,
            pastes_line_ends_as_tabs: false,
            menu: EditMenu::default(),
        }
    }

    /// Replaces the text, if it differs.
    pub fn set_text(&mut self, cx: &mut Cx<'_>, text: &str) {
        if self.editor.set_text(text) {
            cx.take_composition();
            self.text_changed(cx, true);
        }
    }

    /// Takes a bound value. The view scrolls to the caret only if the caret was visible.
    pub(crate) fn update_text(&mut self, cx: &mut Cx<'_>, text: &str) {
        let view = self.area.with_origin(cx.scroll_offset().to_point());
        let follows = self.focused && self.editor.caret_rect(cx).overlaps(view);
        let is_answer = self.is_being_answered && cx.is_answering_input();
        let take = if is_answer { Editor::correct_text } else { Editor::update_text };
        if take(&mut self.editor, text) {
            self.text_changed(cx, follows);
        }
    }

    pub(crate) fn text_changed(&mut self, cx: &mut Cx<'_>, reveal: bool) {
        self.reveal |= reveal && self.focused;
        self.restart_blink(cx);
        self.sync_placeholder_state(cx);
        cx.request_layout();
    }

    /// Tells stylesheets whether the field is read-only. As in a browser, one that is does not
    /// count as `:valid`.
    pub(crate) fn sync_editable_state(&self, cx: &mut Cx<'_>) {
        cx.set_state(State::Editable, !self.read_only);
        cx.set_state(State::Validated, !self.read_only);
    }

    /// Sets the hint that shows while the field is empty.
    pub fn set_placeholder(&mut self, cx: &mut Cx<'_>, hint: String) {
        if self.placeholder.set_text(hint) {
            self.sync_placeholder_state(cx);
            cx.request_paint();
            cx.request_access();
        }
    }

    /// Tells stylesheets whether the placeholder shows.
    fn sync_placeholder_state(&self, cx: &mut Cx<'_>) {
        let is_shown = self.editor.is_empty() && !self.placeholder.text().is_empty();
        cx.set_state(State::PlaceholderShown, is_shown);
    }

    /// Types what is being composed, before code moves the caret or turns input methods off.
    pub(crate) fn finish_composition(&mut self, cx: &mut Cx<'_>) -> Option<Edit> {
        let text = cx.take_composition();
        self.editor.set_preedit("", None);
        let edit = text.and_then(|text| self.editor.type_text(&text));
        self.sync_placeholder_state(cx);
        edit
    }

    pub(crate) fn reveal_after_layout(&mut self, cx: &mut Cx<'_>) {
        self.reveal = true;
        self.restart_blink(cx);
        cx.request_layout();
    }

    /// Acts on an event, and says what the user did.
    pub fn event(&mut self, cx: &mut Cx<'_>, event: &Event) -> Option<FieldOutcome> {
        let outcome = self.outcome_of(cx, event);
        self.is_being_answered = matches!(outcome, Some(FieldOutcome::Edited(_)));
        if self.is_being_answered {
            cx.set_state(State::Edited, true);
        }
        outcome
    }

    fn outcome_of(&mut self, cx: &mut Cx<'_>, event: &Event) -> Option<FieldOutcome> {
        let editable = !self.read_only;
        let edit = match event {
            Event::Mounted => {
                self.sync_editable_state(cx);
                return None;
            }
            Event::FocusGained | Event::FocusLost => {
                self.set_focused(cx, *event == Event::FocusGained);
                return None;
            }
            Event::Timer(timer) if self.blink == Some(*timer) => {
                (self.caret_on, self.blinks) = (!self.caret_on, self.blinks + 1);
                self.blink = (self.blinks < MOST_BLINKS).then(|| cx.start_timer(BLINK));
                cx.request_paint();
                return None;
            }
            Event::PointerDown(pointer) if pointer.button == PointerButton::Primary => {
                let (point, unit) =
                    (self.point(cx, pointer.position), Unit::of_clicks(pointer.clicks));
                self.editor.press(cx, point, unit, pointer.modifiers.contains(Modifiers::SHIFT));
                self.drag = Some(pointer.position);
                cx.capture_pointer();
                None
            }
            Event::PointerDown(pointer) if pointer.button == PointerButton::Middle && editable => {
                let text = cx.ui().primary_selection().filter(|text| !text.is_empty())?;
                let point = self.point(cx, pointer.position);
                self.editor.press(cx, point, Unit::Caret, false);
                self.paste(&text)
            }
            Event::PointerMove(pointer) if self.drag.is_some() => {
                self.drag = Some(pointer.position);
                self.follow_drag(cx);
                return None;
            }
            Event::PointerUp(_) | Event::PointerCancel => {
                if self.drag.take().is_some() {
                    self.offer_selection(cx);
                }
                return None;
            }
            // Keys belong to the input method for as long as it composes.
            Event::Key(_) if self.editor.is_composing() => None,
            Event::Key(press) => {
                let command = TextCommand::for_key(*press)?;
                return self.run(cx, command, press.modifiers.contains(Modifiers::SHIFT));
            }
            Event::EditAction(action) => {
                cx.handled();
                return self.run(cx, TextCommand::for_action(*action), false);
            }
            Event::ContextMenu(at) => {
                self.menu.open(cx, *at, &self.editor, editable);
                return None;
            }
            Event::PopupClosed(_) => return self.run(cx, self.menu.take_choice()?, false),
            Event::Text(text) if editable => self.editor.type_text(text),
            Event::Preedit(preedit) if self.takes_ime() => {
                self.editor.set_preedit(&preedit.text, preedit.cursor.as_ref().map(|at| at.end))
            }
            Event::Action(Action::SetText(text)) if editable => {
                self.editor.select(0, usize::MAX);
                self.editor.replace_selection(text)
            }
            Event::Action(Action::ReplaceSelection(text)) if editable => {
                self.editor.replace_selection(text)
            }
            Event::Action(Action::Select(asked)) => {
                self.editor.select_requested(asked);
                None
            }
            _ => return None,
        };
        cx.handled();
        self.show(cx, true);
        edit.map(FieldOutcome::Edited)
    }

    fn run(&mut self, cx: &mut Cx<'_>, command: TextCommand, shift: bool) -> Option<FieldOutcome> {
        use CaretMove::{Down, PageDown, PageUp, Up};
        let multiline = self.editor.is_multiline();
        let mut edit = None;
        match command {
            TextCommand::Enter if self.submits && !(multiline && shift) => {
                cx.handled();
                return Some(FieldOutcome::Submitted);
            }
            // A single-line field leaves these keys to a list or dialog around it.
            TextCommand::Enter | TextCommand::Move(Up | Down | PageUp | PageDown) if !multiline => {
                return None;
            }
            TextCommand::Move(motion) => {
                self.editor.move_caret(cx, motion, shift);
                self.offer_selection(cx);
            }
            TextCommand::SelectAll => {
                self.editor.select(0, usize::MAX);
                self.offer_selection(cx);
            }
            TextCommand::Copy => _ = self.copy(cx),
            _ if self.read_only => return None,
            TextCommand::Cut => {
                edit = self.copy(cx).and_then(|()| self.editor.replace_selection(""))
            }
            TextCommand::Paste => {
                edit = cx.text_to_paste().and_then(|text| self.paste(&text));
            }
            TextCommand::Enter => edit = self.editor.type_text("\n"),
            TextCommand::Delete(motion) => edit = self.editor.delete(cx, motion),
            TextCommand::Undo => edit = self.editor.undo(),
            TextCommand::Redo => edit = self.editor.redo(),
            _ => return None,
        }
        cx.handled();
        self.show(cx, true);
        edit.map(FieldOutcome::Edited)
    }

    /// `None` if there is nothing that may be copied.
    fn copy(&self, cx: &mut Cx<'_>) -> Option<()> {
        self.editor.selected_text().map(|text| cx.ui().set_clipboard_text(&text))
    }

    fn paste(&mut self, text: &str) -> Option<Edit> {
        match self.pastes_line_ends_as_tabs {
            true => self.editor.replace_selection(&Vec::from_iter(text.lines()).join("\t")),
            false => self.editor.replace_selection(text),
        }
    }

    fn offer_selection(&self, cx: &mut Cx<'_>) {
        if let Some(text) = self.editor.selected_text() {
            cx.ui().set_primary_selection(&text);
        }
    }

    fn offer_actions(&self, cx: &mut Cx<'_>) {
        let (editor, editable) = (&self.editor, !self.read_only);
        let copies = !editor.selection().is_empty() && !editor.is_masked();
        let actions = [
            (EditAction::Undo, editable && editor.can_undo()),
            (EditAction::Redo, editable && editor.can_redo()),
            (EditAction::Cut, editable && copies),
            (EditAction::Copy, copies),
            (EditAction::Paste, editable),
            (EditAction::SelectAll, !editor.is_empty()),
        ];
        // While a menu has borrowed the focus, the actions on offer stay as they were.
        cx.offer_actions(actions.into_iter().filter_map(|(action, can)| can.then_some(action)));
    }

    fn set_focused(&mut self, cx: &mut Cx<'_>, focused: bool) {
        self.focused = focused;
        self.editor.set_preedit("", None);
        let by_tab = focused && cx.held_key().is_some_and(|press| press.key == Key::Tab);
        if by_tab && !self.editor.is_multiline() {
            self.editor.select(0, usize::MAX);
        }
        // Scrolling now would move the text from under a pointer that is going down.
        self.show(cx, false);
    }

    /// Selects up to the pointer. Outside the field, that scrolls frame after frame.
    pub fn follow_drag(&mut self, cx: &mut Cx<'_>) {
        let Some(position) = self.drag else { return };
        let (point, before) = (self.point(cx, position), cx.scroll_offset());
        self.editor.drag(cx, point);
        self.show(cx, true);
        if cx.scroll_offset() != before && !self.area.contains(position) {
            cx.request_frame();
        }
    }

    fn point(&self, cx: &Cx<'_>, position: Point) -> Point {
        position + cx.scroll_offset() - self.area.origin().to_vec2()
    }

    /// Where the caret is, from the top left of the widget's border box, as last laid out.
    pub fn caret_rect(&mut self, cx: &mut Cx<'_>) -> Rect {
        self.editor.caret_rect(cx) + self.area.origin().to_vec2() - cx.scroll_offset()
    }

    fn takes_ime(&self) -> bool {
        !self.read_only && !self.editor.is_masked()
    }

    fn show(&mut self, cx: &mut Cx<'_>, reveal: bool) {
        self.arrange(cx, reveal);
        self.restart_blink(cx);
        self.sync_placeholder_state(cx);
        cx.request_paint();
    }

    /// The caret shows only in a focused field with nothing selected.
    fn restart_blink(&mut self, cx: &mut Cx<'_>) {
        if let Some(timer) = self.blink.take() {
            cx.ui().cancel_timer(timer);
        }
        self.caret_on = self.focused && self.editor.selection().is_empty();
        (self.blink, self.blinks) = (self.caret_on.then(|| cx.start_timer(BLINK)), 0);
    }

    fn arrange(&mut self, cx: &mut Cx<'_>, reveal: bool) {
        let view = self.area.with_origin(cx.scroll_offset().to_point());
        let offset = self.editor.arrange(cx, view, reveal);
        let beyond = (self.editor.size() - view.size()).max(Size::ZERO);
        cx.set_scroll_extent((cx.padding_box().size() + beyond).to_rect());
        cx.scroll_to(offset);
        cx.request_access();
        if self.focused {
            self.offer_actions(cx);
            let caret = self.editor.caret_rect(cx) + self.area.origin().to_vec2();
            cx.set_ime_area(self.takes_ime().then_some(caret));
            if reveal && self.drag.is_none() {
                cx.reveal(caret);
            }
        }
    }

    /// Gives `size` the baseline of the text.
    pub fn measured(&mut self, cx: &mut MeasureCx<'_>, space: Space, size: (f64, f64)) -> Measured {
        let spare =
            space.height.filter(|_| !self.editor.is_multiline()).map_or(0.0, |h| h - size.1);
        Measured::new(size).with_baseline(self.editor.baseline(cx) + spare / 2.0)
    }

    /// Shows the text in `area`. A single line goes in its middle.
    pub fn laid_out(&mut self, cx: &mut Cx<'_>, mut area: Rect) {
        if !self.editor.is_multiline() {
            let line = self.editor.line_height(cx);
            area =
                area.with_size((area.width(), line)) + Vec2::new(0.0, (area.height() - line) / 2.0);
        }
        self.area = area;
        self.placeholder.set_width(area.width());
        let reveal = std::mem::take(&mut self.reveal);
        self.arrange(cx, reveal);
    }

    /// Paints the text or the hint, the selection and the caret.
    pub fn paint(&mut self, cx: &mut PaintCx<'_>) {
        self.is_being_answered = false;
        let origin = self.area.origin();
        if self.editor.is_empty() {
            cx.colored_text(&mut self.placeholder, origin, cx.placeholder_color());
        }
        cx.editor(&mut self.editor, origin, self.focused || self.always_shows_selection);
        if self.caret_on {
            cx.caret(&mut self.editor, origin);
        }
    }

    /// Describes the text. The widget gives the role.
    pub fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.editor(&mut self.editor, self.area.origin());
        cx.editable(!self.read_only);
        if !self.placeholder.text().is_empty() {
            cx.placeholder(self.placeholder.text());
        }
    }
}
