//! Gives each of the UI's windows a real one, and sleeps whenever nothing needs doing.

use std::sync::Arc;
use std::task::Waker;
use std::time::Duration;

use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};

use super::graphics::{Drawn, WindowSurface};
use super::platform::{Platform, System};
use super::watchdog::Watchdog;
use super::{Bridge, Error, Graphics, window_options};
use crate::host::Host;
use crate::{Poster, WindowId, WindowMode, driver};

/// After this many failed frames in a row, each on a new device, the app gives up.
const MAX_FAILURES: u32 = 8;
const FIRST_RETRY: Duration = Duration::from_millis(16);

/// How long posted work may keep input and frames waiting.
const TIME_SLICE: Duration = Duration::from_millis(8);

/// Why another thread wakes the loop.
pub(super) enum Wake {
    Posted,
    /// A loop turn is late, because the system is running a modal loop.
    Overdue,
}

/// Lets the graphics device wake the loop.
struct Alarm(Poster);

impl std::task::Wake for Alarm {
    fn wake(self: Arc<Self>) {
        self.0.post(|_| {});
    }
}

struct Shown {
    // Declared before `bridge`, so that the surface is dropped before its window.
    canvas: WindowSurface,
    bridge: Bridge,
    /// A native window cannot change its app id or transparency, so a change to either recreates
    /// it.
    app_id: Option<String>,
    occluded: bool,
    /// Whether the last frame has yet to reach the screen.
    owed: bool,
    /// Holds back animation where presenting does not wait for the display.
    not_before: Instant,
    frame_gap: Duration,
}

pub(super) struct Shell {
    host: Host,
    windows: Vec<Shown>,
    graphics: Graphics,
    alarm: Waker,
    system: System,
    watchdog: Option<Watchdog>,
    started: Instant,
    suspended: bool,
    /// Whether the host has been woken since this turn began.
    has_posted_work: bool,
    has_drawn: bool,
    failures: u32,
    outcome: Result<(), Error>,
}

impl Shell {
    pub fn new(mut host: Host, graphics: Graphics, proxy: EventLoopProxy<Wake>) -> Self {
        host.set_time_slice(TIME_SLICE);
        Self {
            alarm: Arc::new(Alarm(host.ui().poster())).into(),
            host,
            windows: Vec::new(),
            graphics,
            system: System::default(),
            watchdog: System::HAS_MODAL_LOOPS
                .then(|| Watchdog::start(move || _ = proxy.send_event(Wake::Overdue))),
            started: Instant::now(),
            suspended: true,
            has_posted_work: false,
            has_drawn: false,
            failures: 0,
            outcome: Ok(()),
        }
    }

    pub fn finish(self) -> Result<(), Error> {
        self.outcome
    }

    /// The host with its clock up to date, for a question that cannot wait for the next turn.
    #[cfg(target_family = "wasm")]
    pub fn host_between_turns(&mut self) -> &mut Host {
        self.begin_turn();
        &mut self.host
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: Error) {
        System::show_failure(&error);
        self.outcome = Err(error);
        event_loop.exit();
    }

    fn begin_turn(&mut self) {
        self.has_posted_work = false;
        self.host.advance(self.started.elapsed());
    }

    /// Opens, closes and updates native windows, so that each UI window that is not hidden has one.
    fn match_windows(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        // One window's update can change another, so all are updated before any is checked.
        self.windows.iter_mut().for_each(|shown| _ = shown.bridge.update(&mut self.host));
        self.windows.retain(|shown| {
            let (id, ui) = (shown.bridge.id(), self.host.ui());
            let is_kept = !shown.bridge.is_hidden()
                && !shown.bridge.needs_replacing()
                && ui.window_options(id).is_some_and(|options| {
                    options.transparent == shown.canvas.is_transparent()
                        && options.app_id == shown.app_id
                });
            if !is_kept {
                shown.bridge.leave(&mut self.host);
            }
            is_kept
        });
        if self.suspended || self.outcome.is_err() {
            return Ok(());
        }
        for id in self.host.ui().window_ids() {
            if !self.windows.iter().any(|shown| shown.bridge.id() == id) {
                self.open(event_loop, id)?;
            }
        }
        Ok(())
    }

    fn open(&mut self, event_loop: &ActiveEventLoop, id: WindowId) -> Result<(), Error> {
        let Some(options) = driver::opening_options(self.host.ui(), id) else { return Ok(()) };
        if options.mode == WindowMode::Hidden {
            driver::report_window(self.host.ui_mut(), id, None, options.mode);
            // Run the hidden window's watches now, since no event may follow.
            self.host.needs_frame(id);
            return Ok(());
        }
        let attributes = window_options::attributes(event_loop, &options);
        let window = Arc::new(event_loop.create_window(attributes).map_err(Error::window)?);
        let rates =
            window.available_monitors().filter_map(|monitor| monitor.refresh_rate_millihertz());
        let millihertz = rates.max().unwrap_or(0).max(60_000);
        self.windows.push(Shown {
            canvas: WindowSurface::new(options.transparent),
            app_id: options.app_id,
            bridge: Bridge::new(event_loop, window, &mut self.host, id),
            occluded: false,
            owed: true,
            not_before: Instant::now(),
            // The gap is 70% of a refresh, so it never drops a frame where vsync already paces
            // them.
            frame_gap: Duration::from_secs(if System::PACES_FRAMES { 0 } else { 700 }) / millihertz,
        });
        Ok(())
    }

    fn draw(&mut self, event_loop: &ActiveEventLoop, index: usize) {
        let shown = &mut self.windows[index];
        shown.not_before = Instant::now() + shown.frame_gap;
        shown.owed = false;
        let list = self.host.frame(shown.bridge.id());
        let Some(list) = list.filter(|list| !list.size().contains(&0) && !self.suspended) else {
            return;
        };
        match self.graphics.draw(event_loop, shown.bridge.window(), &mut shown.canvas, list) {
            Ok(Drawn::Shown) => {
                (self.has_drawn, self.failures) = (true, 0);
                #[cfg(feature = "inspector")]
                self.host.report_render(shown.bridge.id(), &self.graphics.counts());
            }
            Ok(Drawn::Hidden) => {}
            Ok(Drawn::Retry) => shown.owed = true,
            Err(error) if !self.has_drawn || self.failures == MAX_FAILURES => {
                self.fail(event_loop, error)
            }
            Err(error) => {
                tracing::warn!("opening the graphics device again: {error}");
                // A driver that is being reset takes a while to come back.
                shown.not_before = Instant::now() + FIRST_RETRY * (1 << self.failures);
                self.failures += 1;
                self.windows.iter_mut().for_each(|shown| shown.canvas.release());
                self.graphics.reset();
            }
        }
        self.graphics.report_frame(self.host.ui_mut());
    }
}

impl ApplicationHandler<Wake> for Shell {
    fn new_events(&mut self, _: &ActiveEventLoop, cause: StartCause) {
        if cause == StartCause::Init {
            self.system.start(self.host.ui().poster());
        }
        self.begin_turn();
    }

    fn resumed(&mut self, _: &ActiveEventLoop) {
        self.suspended = false;
        self.windows.iter_mut().for_each(|shown| shown.owed = true);
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.suspended = true;
        self.windows.iter_mut().for_each(|shown| shown.canvas.release());
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, wake: Wake) {
        match wake {
            // winit hands over wakes until none is left, so running the work here could go on for ever.
            Wake::Posted => {
                self.has_posted_work = true;
                self.watchdog.iter().for_each(Watchdog::expect_turn);
            }
            Wake::Overdue => {
                self.begin_turn();
                self.about_to_wait(event_loop);
            }
        }
    }

    fn window_event(
        &mut self,
        event_loop: &ActiveEventLoop,
        id: winit::window::WindowId,
        event: WindowEvent,
    ) {
        let Some(index) = self.windows.iter().position(|shown| shown.bridge.window().id() == id)
        else {
            return;
        };
        self.watchdog.iter().for_each(Watchdog::expect_turn);
        let shown = &mut self.windows[index];
        shown.bridge.window_event(&mut self.host, &event);
        match event {
            WindowEvent::RedrawRequested if self.outcome.is_ok() => self.draw(event_loop, index),
            WindowEvent::Occluded(occluded) => (shown.occluded, shown.owed) = (occluded, true),
            WindowEvent::Destroyed => self.host.ui_mut().close_window(shown.bridge.id()),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let mut wake = None::<Instant>;
        let mut wake_at = |at: Instant| wake = Some(wake.map_or(at, |other| other.min(at)));
        if let Err(error) = self.match_windows(event_loop) {
            return self.fail(event_loop, error);
        }
        let can_draw = self.graphics.listen(&self.alarm) && !self.suspended;
        for shown in self.windows.iter().filter(|shown| !shown.occluded && can_draw) {
            let (window, id) = (shown.bridge.window(), shown.bridge.id());
            let wanted = self.host.needs_frame(id)
                || shown.owed
                || self.graphics.has_outgrown(&shown.canvas);
            if !wanted || <[u32; 2]>::from(window.inner_size()).contains(&0) {
                continue;
            }
            match shown.not_before > Instant::now() {
                true => wake_at(shown.not_before),
                false => window.request_redraw(),
            }
        }
        self.host
            .next_wake()
            .and_then(|at| self.started.checked_add(at))
            .into_iter()
            .chain(self.graphics.rest())
            .for_each(wake_at);
        event_loop.set_control_flow(match wake {
            _ if self.has_posted_work => ControlFlow::Poll,
            Some(at) => ControlFlow::WaitUntil(at),
            None => ControlFlow::Wait,
        });
        let next_turn = if self.has_posted_work { Some(Instant::now()) } else { wake };
        self.watchdog.iter().for_each(|watchdog| watchdog.turned(next_turn));
        self.system.end_turn(self.host.ui());
        if self.host.ui().window_ids().is_empty() {
            event_loop.exit();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // Surfaces and devices must go while the display connection is still there.
        self.windows.clear();
        self.graphics.reset();
    }
}
