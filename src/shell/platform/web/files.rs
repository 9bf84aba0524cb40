//! The user's files. A page never learns where one is, so each gets a path that stands for it.

use std::cell::{Cell, RefCell};
use std::io::{Error, ErrorKind};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use futures_channel::oneshot;
use gloo_events::EventListener;
use kurbo::Point;
use wasm_bindgen::closure::Closure;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::js_sys::{Array, Function, Uint8Array};
use web_sys::{Blob, DragEvent, File, FileList, HtmlCanvasElement, HtmlInputElement, Url};
use winit::event::WindowEvent;

use super::{Events, dom};
use crate::driver::{DialogKind, DialogRequest, file_error};
use crate::system::ServiceError;

/// How many milliseconds a download has to begin, while the browser asks where to put it.
const DOWNLOAD_TIME: i32 = 600_000;

const BYTES: &str = "application/octet-stream";

thread_local! {
    /// Each file that the user has given to the page. A `File` holds none of its bytes.
    static GIVEN: RefCell<Vec<(PathBuf, File)>> = const { RefCell::new(Vec::new()) };
}

fn paths_for(files: Option<FileList>) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    GIVEN.with_borrow_mut(|given| {
        for file in (0..).map_while(|index| files.as_ref()?.get(index)) {
            let path = PathBuf::from(format!("/given/{}/{}", given.len(), file.name()));
            paths.push(path.clone());
            given.push((path, file));
        }
    });
    paths
}

pub(super) async fn choose(dialog: DialogRequest) -> Result<Vec<PathBuf>, ServiceError> {
    match dialog.kind {
        DialogKind::Open | DialogKind::OpenSeveral => {}
        DialogKind::Save => return Ok(Vec::from_iter(dialog.name.map(PathBuf::from))),
        DialogKind::Folder => {
            return Err(ServiceError::Missing("cannot choose a folder in a browser".into()));
        }
    }
    let input: HtmlInputElement = dom::element("input", "display: none").unchecked_into();
    input.set_type("file");
    input.set_multiple(dialog.kind == DialogKind::OpenSeveral);
    input.set_accept(&accepted(&dialog).unwrap_or_default());
    let (sender, closed) = oneshot::channel();
    let sender = Rc::new(Cell::new(Some(sender)));
    let _listeners = ["change", "cancel"].map(|name| {
        let sender = sender.clone();
        EventListener::new(&input, name, move |_| _ = sender.take().map(|own| own.send(())))
    });
    input.show_picker().map_err(|thrown| {
        ServiceError::Refused(format!("cannot show a file dialog: {}", dom::cause(thrown)))
    })?;
    _ = closed.await;
    Ok(paths_for(input.files()))
}

/// The extensions of all the filters, or `None` if one of them takes any file.
fn accepted(dialog: &DialogRequest) -> Option<String> {
    let mut list = String::new();
    for (_, extensions) in &dialog.filters {
        if extensions.is_empty() || extensions.iter().any(|own| matches!(&**own, "" | "*")) {
            return None;
        }
        for extension in extensions {
            list.extend([if list.is_empty() { "." } else { ",." }, extension]);
        }
    }
    Some(list)
}

fn name_of(path: &Path) -> &Path {
    path.file_name().map_or(path, Path::new)
}

pub(super) async fn read(path: PathBuf, limit: u64) -> Result<Vec<u8>, ServiceError> {
    let failed = |kind, cause: String| file_error("read", name_of(&path), &Error::new(kind, cause));
    let file = GIVEN.with_borrow(|given| Some(given.iter().find(|own| own.0 == path)?.1.clone()));
    let Some(file) = file else {
        let cause = "a page can read only the files that the user has chosen or dropped";
        return Err(failed(ErrorKind::NotFound, cause.into()));
    };
    if file.size() as u64 > limit {
        let cause = format!("it is longer than the limit of {limit} bytes");
        return Err(failed(ErrorKind::FileTooLarge, cause));
    }
    let buffer = JsFuture::from(file.array_buffer()).await;
    let buffer = buffer.map_err(|thrown| failed(ErrorKind::Other, dom::cause(thrown)))?;
    Ok(Uint8Array::new(&buffer).to_vec())
}

pub(super) fn download(path: &Path, bytes: &[u8]) -> Result<(), ServiceError> {
    let start = || {
        let parts = Array::of1(&Uint8Array::from(bytes));
        // With no type, a browser guesses one, and may add its extension to the name.
        let blob = Blob::new_with_u8_array_sequence(&parts)?;
        let blob = blob.slice_with_f64_and_f64_and_content_type(0.0, blob.size(), BYTES)?;
        let (url, link) = (Url::create_object_url_with_blob(&blob)?, dom::element("a", ""));
        dom::set_attributes(
            &link,
            &[("href", &url), ("download", &name_of(path).to_string_lossy())],
        );
        link.click();
        let free = Closure::once_into_js(move || _ = Url::revoke_object_url(&url));
        let free: &Function = free.unchecked_ref();
        dom::window().set_timeout_with_callback_and_timeout_and_arguments_0(free, DOWNLOAD_TIME)
    };
    let failed = |thrown: JsValue| file_error("write", path, &Error::other(dom::cause(thrown)));
    start().map(drop).map_err(failed)
}

/// Reports the files that are dragged over a canvas, as winit does on a desktop.
pub(super) struct Drops {
    /// Where they were last, in device pixels.
    pointer: Rc<Cell<Option<Point>>>,
    _listeners: [EventListener; 4],
}

impl Drops {
    pub fn on(canvas: &HtmlCanvasElement, events: &Events) -> Self {
        let pointer = Rc::new(Cell::new(None));
        let _listeners = ["dragenter", "dragover", "dragleave", "drop"].map(|name| {
            let (pointer, events) = (pointer.clone(), events.clone());
            dom::on(canvas, name, move |event: &DragEvent| {
                let has_files =
                    |data: &web_sys::DataTransfer| data.types().includes(&"Files".into(), 0);
                let Some(data) = event.data_transfer().filter(has_files) else { return };
                // The browser would open a dropped file in place of the app.
                event.prevent_default();
                let scale = dom::window().device_pixel_ratio();
                let [x, y] = [event.offset_x(), event.offset_y()].map(|own| f64::from(own) * scale);
                pointer.set(Some(Point::new(x, y)));
                events.push(match name {
                    "dragleave" | "drop" => WindowEvent::HoveredFileCancelled,
                    _ => WindowEvent::HoveredFile(PathBuf::new()),
                });
                if name == "drop" {
                    for path in paths_for(data.files()) {
                        events.push(WindowEvent::DroppedFile(path));
                    }
                }
            })
        });
        Self { pointer, _listeners }
    }

    pub fn pointer(&self) -> Option<Point> {
        self.pointer.get()
    }
}
