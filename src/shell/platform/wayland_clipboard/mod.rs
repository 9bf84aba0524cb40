//! The clipboard of the app's own Wayland connection, which needs no protocol that GNOME lacks.
//!
//! `smithay-clipboard` waits for an owner's text with no limit, and can do nothing else meanwhile. A
//! second one cannot stand in, since compositors serve only one data device of a client.

mod listener;
mod transfer;

use std::os::fd::AsFd;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use listener::{Listener, Mark, Seats, lock};
use wayland_backend::client::Backend;
use wayland_client::globals::registry_queue_init;
use wayland_client::{Connection, QueueHandle};
use winit::event_loop::OwnedDisplayHandle;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

use super::time_limit::{TIME_LIMIT, read_in_time};
use crate::host::Clipboard;

#[derive(Clone, Copy)]
enum Selection {
    Clipboard,
    Primary,
}

pub(super) struct WaylandClipboard {
    seats: Arc<Mutex<Seats>>,
    queue: QueueHandle<Listener>,
    /// The thread that runs the [`Listener`], and a channel that closes when that ends.
    thread: Option<(JoinHandle<()>, Receiver<()>)>,
    // Dropped before the display that it borrows.
    connection: Connection,
    display: OwnedDisplayHandle,
}

impl WaylandClipboard {
    /// `None` unless the display is Wayland's.
    pub fn of(display: OwnedDisplayHandle) -> Option<Self> {
        let RawDisplayHandle::Wayland(raw) = display.display_handle().ok()?.as_raw() else {
            return None;
        };
        #[expect(
            unsafe_code,
            reason = "the display must outlive the connection, and is kept until its thread ends"
        )]
        let backend = unsafe { Backend::from_foreign_display(raw.display.as_ptr().cast()) };
        let connection = Connection::from_backend(backend);
        let (globals, mut events) = registry_queue_init(&connection).ok()?;
        let queue = events.handle();
        let seats = Arc::new(Mutex::new(Seats::bind(&globals, &queue)));
        let mut listener = Listener { seats: seats.clone(), is_closed: false };
        let (running, ended) = mpsc::channel();
        let thread = std::thread::spawn(move || {
            while !listener.is_closed && events.blocking_dispatch(&mut listener).is_ok() {}
            drop(running);
        });
        Some(Self { seats, queue, thread: Some((thread, ended)), connection, display })
    }

    /// Waits until the listener has received the key press that is being handled, and the outcome
    /// of any earlier copy.
    fn catch_up(&self) {
        let (sender, reached) = mpsc::channel();
        self.connection.display().sync(&self.queue, Mark::Tell(sender));
        if self.connection.flush().is_ok() {
            _ = reached.recv_timeout(TIME_LIMIT);
        }
    }

    fn load(&self, selection: Selection) -> Option<String> {
        self.catch_up();
        let (reader, writer) = std::io::pipe().ok()?;
        lock(&self.seats).receive(selection, writer.as_fd())?;
        // The text ends when the last copy of the writing end is closed.
        drop(writer);
        _ = self.connection.flush();
        read_in_time(move || transfer::read(reader))
    }

    fn store(&self, selection: Selection, text: &str) {
        self.catch_up();
        lock(&self.seats).offer(selection, text.into(), &self.queue);
        _ = self.connection.flush();
    }
}

impl Drop for WaylandClipboard {
    fn drop(&mut self) {
        let Some((thread, ended)) = self.thread.take() else { return };
        self.connection.display().sync(&self.queue, Mark::Close);
        _ = self.connection.flush();
        if ended.recv_timeout(TIME_LIMIT) == Err(RecvTimeoutError::Timeout) {
            // The thread is still blocked on the display, so leak the handle to keep the display
            // open.
            std::mem::forget(self.display.clone());
        } else {
            _ = thread.join();
        }
    }
}

impl Clipboard for WaylandClipboard {
    fn text(&mut self) -> Option<String> {
        self.load(Selection::Clipboard)
    }

    fn set_text(&mut self, text: &str) {
        self.store(Selection::Clipboard, text);
    }

    fn primary_text(&mut self) -> Option<String> {
        self.load(Selection::Primary)
    }

    fn set_primary_text(&mut self, text: &str) {
        self.store(Selection::Primary, text);
    }
}
