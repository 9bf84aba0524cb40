use std::error::Error;

use kurbo::Point;
use winit::dpi::PhysicalPosition;
use winit::event_loop::OwnedDisplayHandle;
use winit::platform::x11::WindowAttributesExtX11;
use winit::window::{Window, WindowAttributes};
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, EventMask, KEY_PRESS_EVENT, KeyPressEvent};
use x11rb::rust_connection::RustConnection;

use super::wayland_clipboard::WaylandClipboard;
use super::{Platform, atspi, portal};
use crate::host::Host;
use crate::shell::SystemClipboard;
use crate::shell::xim::x11_id;
use crate::{Poster, Ui};

#[derive(Default)]
pub(in crate::shell) struct System {
    /// Opened when it is first needed.
    x11: Option<RustConnection>,
}

impl System {
    fn ask_x11<T>(
        &mut self,
        question: impl FnOnce(&RustConnection) -> Result<T, Box<dyn Error>>,
    ) -> Option<T> {
        let ask = || {
            let connection = match &mut self.x11 {
                Some(connection) => connection,
                none => none.insert(RustConnection::connect(None)?.0),
            };
            question(connection)
        };
        ask().inspect_err(|error| tracing::warn!("cannot reach the X server: {error}")).ok()
    }
}

impl Platform for System {
    fn connect_clipboard(host: &mut Host, display: OwnedDisplayHandle) {
        match WaylandClipboard::of(display) {
            Some(clipboard) => host.set_clipboard(clipboard),
            None => host.set_clipboard(SystemClipboard::new()),
        }
    }

    /// Sets X11's window class. winit uses the same name as Wayland's app id.
    fn with_app_id(attributes: WindowAttributes, id: &str) -> WindowAttributes {
        attributes.with_name(id, id)
    }

    fn start(&mut self, app: Poster) {
        portal::follow_settings(app);
    }

    fn adapt_for_readers(update: &mut accesskit::TreeUpdate, ui: &Ui) {
        atspi::fill_gaps(update, ui);
    }

    /// Asks the X server, because winit caches the frame's extents and is wrong after a change of
    /// mode alters them.
    fn frame_position(&mut self, window: &Window) -> Option<PhysicalPosition<i32>> {
        let (id, inner) = (x11_id(window)?, window.inner_position().ok()?);
        let extents = self.ask_x11(|server| {
            let name = server.intern_atom(false, b"_NET_FRAME_EXTENTS")?.reply()?.atom;
            Ok(server.get_property(false, id, name, AtomEnum::CARDINAL, 0, 4)?.reply()?)
        })?;
        Some(match Vec::from_iter(extents.value32().into_iter().flatten())[..] {
            [left, _, top, _] => PhysicalPosition::new(
                inner.x.saturating_sub_unsigned(left),
                inner.y.saturating_sub_unsigned(top),
            ),
            _ => inner,
        })
    }

    fn pointer_in(&mut self, window: &Window) -> Option<Point> {
        let window = x11_id(window)?;
        let pointer = self.ask_x11(|server| Ok(server.query_pointer(window)?.reply()?))?;
        Some(Point::new(pointer.win_x.into(), pointer.win_y.into()))
    }

    fn press_x11_key(&mut self, window: u32, code: u8) -> bool {
        let press = KeyPressEvent {
            response_type: KEY_PRESS_EVENT,
            detail: code,
            event: window,
            same_screen: true,
            ..Default::default()
        };
        self.ask_x11(|server| {
            Ok(server.send_event(false, window, EventMask::NO_EVENT, press)?.check()?)
        })
        .is_some()
    }
}
