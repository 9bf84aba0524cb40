//! The side of X11's drag and drop that a file manager takes.

use std::path::PathBuf;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::*;
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use crate::app::App;
use crate::desktop::Desktop;

pub struct FileDrag {
    server: RustConnection,
    source: Window,
    target: Window,
}

impl FileDrag {
    /// Brings the files over the app's window.
    pub fn enter(desktop: &Desktop, app: &App, paths: &[PathBuf]) -> Self {
        let server = RustConnection::connect(Some(&desktop.display)).unwrap().0;
        let (source, root) = (server.generate_id().unwrap(), server.setup().roots[0].root);
        let plain = Default::default();
        server
            .create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &plain)
            .unwrap();
        let drag = Self { server, source, target: app.window.parse().unwrap() };
        let (server, list) = (&drag.server, drag.atom("text/uri-list"));
        server.set_selection_owner(source, drag.atom("XdndSelection"), 0u32).unwrap();
        drag.send("XdndEnter", [5 << 24, list, 0, 0]);
        drag.send("XdndPosition", [0, 0, 0, drag.atom("XdndActionCopy")]);
        let SelectionRequestEvent { requestor, selection, target, property, time, .. } = loop {
            if let Event::SelectionRequest(request) = server.wait_for_event().unwrap() {
                break request;
            }
        };
        let uri = |path: &PathBuf| format!("file://{}\r\n", path.display()).replace(' ', "%20");
        let uris = String::from_iter(paths.iter().map(uri));
        server
            .change_property8(PropMode::REPLACE, requestor, property, list, uris.as_bytes())
            .unwrap();
        let response_type = SELECTION_NOTIFY_EVENT;
        let done = SelectionNotifyEvent {
            response_type,
            sequence: 0,
            time,
            requestor,
            selection,
            target,
            property,
        };
        server.send_event(false, requestor, EventMask::NO_EVENT, done).unwrap().check().unwrap();
        drag
    }

    pub fn drop_files(&self) {
        self.send("XdndDrop", [0; 4]);
    }

    fn atom(&self, name: &str) -> Atom {
        self.server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }

    fn send(&self, message: &str, [a, b, c, d]: [u32; 4]) {
        let message =
            ClientMessageEvent::new(32, self.target, self.atom(message), [self.source, a, b, c, d]);
        self.server
            .send_event(false, self.target, EventMask::NO_EVENT, message)
            .unwrap()
            .check()
            .unwrap();
    }
}
