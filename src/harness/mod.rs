//! Runs an app with no window or GPU, for tests.

mod query;
mod system;

use std::rc::Rc;
use std::time::Duration;

use cloisonne_core::kurbo::{Point, Vec2};
use cloisonne_core::{AnyView, DisplayList, FrameStats, Ui, WidgetId, WindowId, WindowOptions};
use cloisonne_core::{
    Input, Key, Modifiers, PointerButton, PointerKind, Preedit, Shortcut, driver,
};

pub use query::{Description, Request};

use crate::host::{FontSource, Host, WindowState};

/// The time between frames while [`Harness::wait`] runs an animation.
const FRAME_TIME: Duration = Duration::from_millis(16);

/// Sends input to an app, keeps its clock, and finds its widgets as a screen reader would.
///
/// It uses the built-in font alone. After each input it runs a frame if one is needed, and passes
/// the changes to the accessibility tree through AccessKit's own checks.
pub struct Harness {
    host: Host,
    window: WindowId,
    access: accesskit_consumer::Tree,
    frames: usize,
    system: Rc<system::StandIns>,
    heard: query::Heard,
}

impl Harness {
    /// Starts an app in a window of 800 by 600.
    pub fn new<V: Into<AnyView>>(build: impl FnOnce(&mut Ui) -> V) -> Self {
        Self::with_host(Host::new(FontSource::BuiltIn, WindowOptions::new("Test"), build))
    }

    /// Drives the main window of a host, whose size and fonts you have chosen.
    pub fn with_host(host: Host) -> Self {
        Self::with_stand_ins(host, system::StandIns::default())
    }

    fn with_stand_ins(mut host: Host, system: system::StandIns) -> Self {
        let window = host.ui().main_window();
        let system = Rc::new(system);
        driver::set_services(host.ui_mut(), system.clone());
        let access = query::read_tree(&mut host, window);
        let mut harness =
            Self { host, window, access, frames: 0, system, heard: Default::default() };
        harness.run();
        harness
    }

    /// Directs later input and queries to another of the app's windows.
    pub fn switch_to(&mut self, window: WindowId) {
        self.access = query::read_tree(&mut self.host, window);
        self.window = window;
        self.run();
    }

    /// The UI, to read.
    pub fn ui(&self) -> &Ui {
        self.host.ui()
    }

    /// The host, through which a test reports system changes such as the colour scheme.
    pub fn host_mut(&mut self) -> &mut Host {
        &mut self.host
    }

    /// Changes the UI as a handler would.
    pub fn edit<R>(&mut self, edit: impl FnOnce(&mut Ui) -> R) -> R {
        let result = edit(self.host.ui_mut());
        self.run();
        result
    }

    /// Runs what other threads have posted, and a frame if one is needed.
    pub fn run(&mut self) {
        self.host.advance(self.ui().now());
        self.grant_wishes();
        if self.host.needs_frame(self.window) {
            self.host.frame(self.window);
            self.frames += 1;
        }
        if let Some(update) = self.host.access_update(self.window, false) {
            self.access.update_and_process_changes(update, &mut self.heard);
        }
    }

    /// Lets time pass, with each timer and animation frame in its turn.
    pub fn wait(&mut self, duration: Duration) {
        let end = self.ui().now() + duration;
        while self.ui().now() < end {
            let is_busy = self.needs_frame() || driver::has_posted_work(self.ui());
            let frame = is_busy.then(|| self.ui().now() + FRAME_TIME);
            let timer =
                self.host.next_wake().map(|at| at.max(self.ui().now() + Duration::from_micros(1)));
            self.host.advance([frame, timer].into_iter().flatten().fold(end, Duration::min));
            self.run();
        }
    }

    /// Gives the window a size in device pixels, and a scale factor.
    pub fn resize(&mut self, pixels: [u32; 2], scale: f64) {
        self.host.resize(self.window, pixels, scale);
        if let Some(&WindowOptions { position, mode, .. }) = self.ui().window_options(self.window) {
            driver::report_window(self.host.ui_mut(), self.window, position, mode);
        }
        self.run();
    }

    /// Sends any input.
    pub fn input(&mut self, input: Input) {
        self.host.input(self.window, input);
        self.run();
    }

    /// Moves the pointer to a point of the window.
    pub fn move_to(&mut self, point: impl Into<Point>) {
        self.input(Input::PointerMoved(point.into()));
    }

    /// Moves the pointer to the middle of a widget.
    #[track_caller]
    pub fn hover(&mut self, id: impl Into<WidgetId>) {
        self.move_to(self.ui().bounds(id).expect("the widget has been removed").center());
    }

    /// Clicks at a point of the window.
    pub fn click_at(&mut self, point: impl Into<Point>) {
        self.move_to(point);
        self.press_and_release(PointerButton::Primary);
    }

    /// Clicks at the middle of a widget, whatever is on top there.
    #[track_caller]
    pub fn click(&mut self, id: impl Into<WidgetId>) {
        self.hover(id);
        self.press_and_release(PointerButton::Primary);
    }

    /// Clicks twice at the middle of a widget, long enough after any earlier click to count anew.
    #[track_caller]
    pub fn double_click(&mut self, id: impl Into<WidgetId>) {
        self.wait(Duration::from_millis(500));
        self.click(id);
        self.press_and_release(PointerButton::Primary);
    }

    /// Clicks a button of the pointer where it is.
    pub fn press_and_release(&mut self, button: PointerButton) {
        self.input(Input::PointerDown(button));
        self.input(Input::PointerUp(button));
    }

    /// Drags from one point of the window to another.
    pub fn drag(&mut self, from: impl Into<Point>, to: impl Into<Point>) {
        let (from, to) = (from.into(), to.into());
        self.move_to(from);
        self.input(Input::PointerDown(PointerButton::Primary));
        self.move_to(from.midpoint(to));
        self.move_to(to);
        self.input(Input::PointerUp(PointerButton::Primary));
    }

    /// Puts a finger on a point of the window. [`move_to`](Self::move_to) then moves it.
    pub fn touch(&mut self, point: impl Into<Point>) {
        self.input(Input::PointerKind(PointerKind::Finger));
        self.move_to(point);
        self.input(Input::PointerDown(PointerButton::Primary));
    }

    /// Lifts the finger.
    pub fn lift(&mut self) {
        self.input(Input::PointerUp(PointerButton::Primary));
        self.input(Input::PointerLeft);
        self.input(Input::PointerKind(PointerKind::Mouse));
    }

    /// Turns the wheel where the pointer is.
    pub fn wheel(&mut self, delta: impl Into<Vec2>) {
        self.input(Input::Wheel(delta.into()));
    }

    /// Presses and releases a key, or a [`Shortcut`].
    pub fn press(&mut self, keys: impl Into<Shortcut>) {
        let (modifiers, key) = driver::keys_of(keys.into());
        let text = match key {
            Key::Char(typed) => Some(typed.to_string()),
            Key::Space => Some(" ".to_owned()),
            _ => None,
        };
        self.strike(modifiers, key, text);
    }

    /// Types text, a key for each character.
    pub fn type_text(&mut self, text: &str) {
        for typed in text.chars() {
            self.strike(Modifiers::NONE, typed.into(), Some(typed.to_string()));
        }
    }

    fn strike(&mut self, modifiers: Modifiers, key: Key, text: Option<String>) {
        let down = [Input::Modifiers(modifiers), Input::KeyDown(key, text)];
        for input in down.into_iter().chain([Input::KeyUp(key), Input::Modifiers(Modifiers::NONE)])
        {
            self.host.input(self.window, input);
        }
        self.run();
    }

    /// Composes text with an input method, with its cursor at the end.
    pub fn preedit(&mut self, text: &str) {
        self.input(Input::Preedit(Preedit::new(text, Some(text.len()..text.len()))));
    }

    /// Ends a composition with this text.
    pub fn commit(&mut self, text: &str) {
        self.input(Input::Preedit(Preedit::default()));
        self.input(Input::Commit(text.to_owned()));
    }

    /// The widget that has the keyboard.
    pub fn focused(&self) -> Option<WidgetId> {
        self.ui().focused(self.window)
    }

    /// The window's title, cursor and input method area, or `None` if it has closed.
    pub fn window_state(&self) -> Option<WindowState<'_>> {
        self.host.window_state(self.window)
    }

    /// What the last frame drew, for a renderer.
    #[track_caller]
    pub fn display_list(&self) -> &DisplayList {
        self.host.display_list(self.window).expect("the window has closed")
    }

    /// The work done for the last frame.
    pub fn stats(&self) -> FrameStats {
        self.ui().frame_stats(self.window)
    }

    /// How many frames have run.
    pub fn frames(&self) -> usize {
        self.frames
    }

    /// Whether the app wants another frame, as it does while something moves.
    pub fn needs_frame(&mut self) -> bool {
        self.host.needs_frame(self.window)
    }
}
