use std::rc::Rc;
use std::time::Duration;

use kurbo::{Point, Rect, Size, Vec2};

use super::input::intent::Cause;
use super::input::{KeyPress, Modifiers, pointer};
use super::{Timer, Ui, timer};
use crate::style::{Direction, State, TextStyle};
use crate::text::{Fonts, Typesetter};
use crate::tree::{Flags, Node, StyleVariables, WidgetId};

/// A widget's way to the rest of the toolkit, in its setters and event methods.
pub struct Cx<'a> {
    pub(super) ui: &'a mut Ui,
    pub(super) id: WidgetId,
    pub(super) handled: bool,
}

impl Cx<'_> {
    /// The widget's own id.
    pub fn id(&self) -> WidgetId {
        self.id
    }

    /// The whole `Ui`, for work on children and popups. This widget is borrowed out of it
    /// meanwhile: [`Ui::update`] does not find the widget, and events for it wait until it is back.
    pub fn ui(&mut self) -> &mut Ui {
        self.ui
    }

    /// `None` once the widget has removed itself.
    pub(super) fn node(&self) -> Option<&Node> {
        self.ui.tree.get(self.id)
    }

    /// The first descendant with this class.
    pub fn part(&self, class: &str) -> Option<WidgetId> {
        self.ui.part(self.id, class)
    }

    /// Stops the current event from going further.
    pub fn handled(&mut self) {
        self.handled = true;
    }

    /// Queues an event for the app's handlers on this widget.
    pub fn emit<E: 'static>(&mut self, event: E) {
        self.ui.emit(self.id, event);
    }

    /// Whether the widget has a handler for `E`, which is worth asking if one is costly to make.
    pub fn has_handler<E: 'static>(&self) -> bool {
        self.ui.widgets.handlers::<E>(self.id).next().is_some()
    }

    /// Asks for [`Widget::paint`](crate::Widget::paint).
    pub fn request_paint(&mut self) {
        self.ui.tree.mark_paint_with_spans(self.id);
    }

    /// Says that the content changed: it will be measured, painted and described again.
    pub fn request_layout(&mut self) {
        self.ui.tree.mark_layout(self.id);
        self.request_paint();
        self.request_access();
    }

    /// Asks for [`Widget::access`](crate::Widget::access).
    pub fn request_access(&mut self) {
        self.ui.tree.mark_access(self.id);
    }

    /// Asks for one call of [`Widget::animate`](crate::Widget::animate).
    pub fn request_frame(&mut self) {
        let now = self.ui.now();
        if let Some(node) =
            self.ui.tree.get_mut(self.id).filter(|n| !n.flags.contains(Flags::ANIMATE))
        {
            node.flags.insert(Flags::ANIMATE);
            let window = node.window;
            self.ui.windows[window.0].animating.push((self.id, now), &self.ui.tree.nodes);
        }
    }

    /// Asks for an [`Event::Timer`](crate::Event::Timer) after `delay`.
    pub fn start_timer(&mut self, delay: Duration) -> Timer {
        timer::start_for_widget(self.ui, self.id, delay)
    }

    /// Whether the widget is in a state.
    pub fn has_state(&self, state: State) -> bool {
        self.ui.has_state(self.id, state)
    }

    /// Puts the widget in a state or takes it out, as [`Ui::set_state`] does.
    pub fn set_state(&mut self, state: State, on: bool) {
        self.ui.set_state(self.id, state, on);
    }

    /// The key that last went down, if it still is. It tells whether the focus came by Tab.
    pub fn held_key(&self) -> Option<KeyPress> {
        let window = &self.ui.windows[self.node()?.window.0];
        Some(KeyPress {
            key: window.held_key?,
            modifiers: window.modifiers,
            repeat: false,
            alias: None,
        })
    }

    /// The modifier keys that are held in the widget's window, as during an
    /// [`Event::Wheel`](crate::Event::Wheel).
    pub fn modifiers(&self) -> Modifiers {
        self.node().map_or(Modifiers::NONE, |node| self.ui.windows[node.window.0].modifiers)
    }

    /// Where the pointer is in the widget's coordinates, if it is in the window.
    pub fn pointer_position(&self) -> Option<Point> {
        let position = self.ui.windows[self.node()?.window.0].pointer.position?;
        Some(self.ui.tree.to_window(self.id).inverse() * position).filter(|at| at.is_finite())
    }

    /// Whether the running code follows from the user's input in the widget's window, and not from a
    /// timer, a task or another thread.
    pub fn is_answering_input(&self) -> bool {
        let cause = self.node().map(|node| self.ui.windows[node.window.0].focus.intent.cause);
        cause.is_some_and(|cause| cause != Cause::Code)
    }

    /// Takes the focus.
    pub fn focus(&mut self) {
        self.ui.focus(self.id);
    }

    /// Sends all pointer events here, and shows the widget pressed, until the button comes up.
    pub fn capture_pointer(&mut self) {
        pointer::capture(self.ui, self.id);
    }

    /// Whether the widget has captured the pointer.
    pub fn has_capture(&self) -> bool {
        self.node()
            .is_some_and(|node| self.ui.windows[node.window.0].pointer.captured == Some(self.id))
    }

    /// Whether the pointer is over a descendant that can be clicked or focused. A widget that drags
    /// leaves such a press alone.
    pub fn is_over_control(&self) -> bool {
        let Some(node) = self.node() else { return false };
        let hovered = &self.ui.windows[node.window.0].pointer.hovered;
        let inside = hovered.iter().position(|&id| id == self.id).unwrap_or(0);
        let mut nodes = hovered[..inside].iter().filter_map(|&id| self.ui.tree.get(id));
        nodes.any(|node| node.flags.intersects(Flags::CLICKABLE | Flags::FOCUSABLE))
    }

    /// The size of the border box, as last laid out.
    pub fn size(&self) -> Size {
        self.node().map_or(Size::ZERO, |node| node.placed.size())
    }

    /// The box inside the border, as last laid out. A widget that scrolls shows this much.
    pub fn padding_box(&self) -> Rect {
        self.node().map_or(Rect::ZERO, |node| node.placed.padding_box())
    }

    /// The box inside the border and padding, as last laid out.
    pub fn content_box(&self) -> Rect {
        self.node().map_or(Rect::ZERO, |node| node.placed.content_box())
    }

    /// As [`PaintCx::text_box`](crate::PaintCx::text_box).
    pub fn text_box(&mut self, text: &mut crate::text::TextLayout) -> Rect {
        let (style, area) = (self.node().map(|node| node.style.clone()), self.content_box());
        style.map_or(area, |style| crate::tree::aligned_text(self, &style, area, text))
    }

    /// The style's `direction`.
    pub fn direction(&self) -> Direction {
        self.node().map_or(Direction::Ltr, |node| node.style.text.direction)
    }

    /// The widget's CSS variables, as last resolved, which is not yet when it is mounted. From now
    /// on, [`Widget::laid_out`](crate::Widget::laid_out) runs whenever they change.
    pub fn variables(&mut self) -> StyleVariables {
        let Some(node) = self.ui.tree.get_mut(self.id) else {
            return StyleVariables(self.ui.styles.initial.clone());
        };
        node.flags.insert(Flags::READS_VARIABLES);
        StyleVariables(node.style.clone())
    }

    /// The scale factor: device pixels per logical pixel.
    pub fn scale(&self) -> f64 {
        self.node().map_or(1.0, |node| self.ui.tree[node.window].scale)
    }

    /// How far the content is scrolled. Add it to a pointer's position to get the content's.
    pub fn scroll_offset(&self) -> Vec2 {
        self.ui.scroll_offset(self.id)
    }

    /// Scrolls the content, as [`Ui::scroll_to`] does.
    pub fn scroll_to(&mut self, offset: Vec2) {
        self.ui.scroll_to(self.id, offset);
    }

    /// Sets the box of the scrolled content, padding included, in place of what layout finds. It is
    /// measured from the padding box, so right-to-left content may start at a negative x.
    pub fn set_scroll_extent(&mut self, extent: Rect) {
        self.ui.tree.set_scroll_extent(self.id, extent);
    }

    /// Says that children which [stay in view](Ui::set_offset) cover this much of the side where
    /// reading starts, as frozen columns do. Anything else is [revealed](Ui::reveal) clear of them.
    pub fn set_covered_width(&mut self, width: f64) {
        let mut covered = [width.max(0.0) as f32, 0.0];
        if self.direction() == Direction::Rtl {
            covered.reverse();
        }
        let is_new =
            |node: &&mut Node| node.rare().map_or([0.0; 2], |rare| rare.covered) != covered;
        if let Some(node) = self.ui.tree.get_mut(self.id).filter(is_new) {
            node.rare_mut().covered = covered;
        }
    }

    /// Scrolls the widget and its ancestors, after the next layout, to show this much of its
    /// content.
    pub fn reveal(&mut self, rect: Rect) {
        self.ui.reveals.push((self.id, Some(rect)));
    }

    /// Turns input methods on, with the caret at this place in the content, or off. It counts only
    /// while the widget has the focus, and losing that turns them off.
    pub fn set_ime_area(&mut self, caret: Option<Rect>) {
        if let Some(node) = self.ui.tree.get(self.id).filter(|node| node.states.has(State::Focus)) {
            self.ui.windows[node.window.0].ime = caret.filter(Rect::is_finite);
        }
    }
}

impl Typesetter for Cx<'_> {
    fn parts(&mut self) -> (&mut Fonts, &Rc<TextStyle>) {
        let style = self.ui.tree.get(self.id).map_or(&self.ui.styles.initial, |node| &node.style);
        (&mut self.ui.fonts, &style.text)
    }
}
