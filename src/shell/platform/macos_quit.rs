//! Makes Quit in the Dock, and logging out, ask the windows' close vetoes. winit's delegate lacks
//! `applicationShouldTerminate:`, which AppKit takes for consent.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use objc2::rc::Retained;
use objc2::runtime::{AnyObject, Imp, Sel};
use objc2::{MainThreadMarker, class, msg_send, sel};
use objc2_app_kit::{NSApplication, NSApplicationTerminateReply as Reply};
use objc2_core_foundation::{CFRunLoop, kCFRunLoopDefaultMode};

use crate::{Poster, Ui};

/// `kAEQuitReason`, which a request to quit has only when the user's session is ending.
const QUIT_REASON: u32 = u32::from_be_bytes(*b"why?");

/// A logout is cancelled if the event loop has not come round to the vetoes in this time.
const ANSWER_TIME: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Request {
    Waiting,
    /// `Ui::quit` has run. The vetoes will have answered by the end of this loop turn.
    Asked,
    Agreed,
    Refused,
}

thread_local! {
    static APP: RefCell<Option<Poster>> = const { RefCell::new(None) };
    static REQUEST: Cell<Request> = const { Cell::new(Request::Waiting) };
}

type Method = extern "C-unwind" fn(&AnyObject, Sel, &AnyObject) -> Reply;

/// Adds the missing method to winit's delegate, which winit allows no app to replace.
pub(super) fn start(app: Poster) -> Result<(), &'static str> {
    let main_thread = MainThreadMarker::new().ok_or("this is not the main thread")?;
    let delegate = NSApplication::sharedApplication(main_thread).delegate();
    let delegate = delegate.ok_or("the application has no delegate")?;
    let delegate: &AnyObject = delegate.as_ref();
    APP.set(Some(app));
    #[expect(
        unsafe_code,
        reason = "the function has the signature of the selector, which the string encodes"
    )]
    let is_added = unsafe {
        objc2::ffi::class_addMethod(
            std::ptr::from_ref(delegate.class()).cast_mut(),
            sel!(applicationShouldTerminate:),
            std::mem::transmute::<Method, Imp>(should_terminate),
            c"Q@:@".as_ptr(),
        )
    };
    if is_added.as_bool() { Ok(()) } else { Err("the delegate has an answer of its own") }
}

pub(super) fn end_turn(ui: &Ui) {
    if REQUEST.get() == Request::Asked {
        REQUEST.set(if ui.window_ids().is_empty() { Request::Agreed } else { Request::Refused });
    }
}

extern "C-unwind" fn should_terminate(_: &AnyObject, _: Sel, _: &AnyObject) -> Reply {
    let Some(app) = APP.with_borrow(Clone::clone) else { return Reply::TerminateNow };
    REQUEST.set(Request::Waiting);
    app.post(|ui| {
        ui.quit();
        REQUEST.set(Request::Asked);
    });
    // `TerminateNow` ends the process, so the usual reply is to cancel: the app then quits by
    // itself, and `run` returns. But cancelling also aborts a logout, so a logout waits for the
    // vetoes.
    if is_session_ending() && vetoes_agree() { Reply::TerminateNow } else { Reply::TerminateCancel }
}

#[expect(
    unsafe_code,
    reason = "each message is sent with its documented types, and nil is checked"
)]
fn is_session_ending() -> bool {
    unsafe {
        let manager: Retained<AnyObject> =
            msg_send![class!(NSAppleEventManager), sharedAppleEventManager];
        let event: Option<Retained<AnyObject>> = msg_send![&manager, currentAppleEvent];
        let reason: Option<Retained<AnyObject>> =
            event.and_then(|event| msg_send![&event, attributeDescriptorForKeyword: QUIT_REASON]);
        reason.is_some()
    }
}

/// Turns the event loop until the vetoes have answered.
fn vetoes_agree() -> bool {
    #[expect(unsafe_code, reason = "it reads a constant of Core Foundation")]
    let mode = unsafe { kCFRunLoopDefaultMode };
    let start = Instant::now();
    while matches!(REQUEST.get(), Request::Waiting | Request::Asked)
        && start.elapsed() < ANSWER_TIME
    {
        CFRunLoop::run_in_mode(mode, 0.05, false);
    }
    REQUEST.get() == Request::Agreed
}
