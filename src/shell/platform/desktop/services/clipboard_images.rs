//! Images on the clipboard. Encoding and decoding are slow, so they run on other threads.

use std::sync::{Arc, Mutex, PoisonError};

use arboard::{Clipboard, Error, ImageData};

use crate::Image;
use crate::system::ServiceError;

/// Opened at first use, and then kept: on Linux, a copied image is lost when the handle is dropped.
#[derive(Clone, Default)]
pub(super) struct ClipboardImages(Arc<Mutex<Option<Clipboard>>>);

fn failed(error: impl std::fmt::Display) -> ServiceError {
    ServiceError::Failed(format!("cannot use the clipboard for an image: {error}"))
}

impl ClipboardImages {
    fn with<T>(
        &self,
        work: impl FnOnce(&mut Clipboard) -> Result<T, ServiceError>,
    ) -> Result<T, ServiceError> {
        let missing = |error| ServiceError::Missing(format!("there is no clipboard: {error}"));
        match &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(clipboard) => work(clipboard),
            none => work(none.insert(Clipboard::new().map_err(missing)?)),
        }
    }

    pub fn copy(&self, image: &Image) -> Result<(), ServiceError> {
        let (width, height) = (image.width() as usize, image.height() as usize);
        match image.pixels().data() {
            [] => Err(ServiceError::Refused("a texture cannot be copied as an image".into())),
            bytes => self.with(|clipboard| {
                clipboard
                    .set_image(ImageData { width, height, bytes: bytes.into() })
                    .map_err(failed)
            }),
        }
    }

    pub fn paste(&self) -> Result<Option<Image>, ServiceError> {
        self.with(|clipboard| match clipboard.get_image() {
            Ok(ImageData { width, height, bytes }) => {
                Image::from_rgba(width as u32, height as u32, bytes.into())
                    .map(Some)
                    .map_err(failed)
            }
            Err(Error::ContentNotAvailable) => Ok(None),
            Err(error) => Err(failed(error)),
        })
    }
}
