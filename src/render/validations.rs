//! Asynchronous reports from a device: device loss, and shaders that fail validation.

use std::fmt::Display;
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::task::{Context, Poll, Waker};

use futures_channel::oneshot;

#[cfg(target_family = "wasm")]
use super::webgpu_errors::catch;
use super::{Gpu, RenderError, wgpu};

#[derive(Default)]
pub(super) struct Loss {
    has_happened: AtomicBool,
    listener: Mutex<Option<Waker>>,
}

impl Loss {
    pub fn has_happened(&self) -> bool {
        self.has_happened.load(Ordering::Relaxed)
    }

    pub fn report(&self) {
        self.has_happened.store(true, Ordering::Relaxed);
        let listener = self.listener.lock().unwrap_or_else(PoisonError::into_inner).take();
        listener.into_iter().for_each(Waker::wake);
    }

    pub fn tell(&self, waker: &Waker) {
        self.listener.lock().unwrap_or_else(PoisonError::into_inner).replace(waker.clone());
    }
}

/// Shaders for which the renderer has a fallback, should they fail validation.
#[derive(Clone, Copy)]
pub(super) enum Subject {
    Vello,
    /// An app's shader, by its program id.
    Program(u64),
}

impl Subject {
    pub fn log_refusal(self, gpu: &Gpu, error: impl Display) {
        let name = gpu.name();
        crate::log_error(match self {
            Self::Vello => {
                format!("vello's shaders do not compile on {name}, so the CPU bakes: {error}")
            }
            Self::Program(_) => format!("a shader does not compile on {name}: {error}"),
        });
    }
}

/// It gives the error's message, or is cancelled if there is no error.
type Validation = oneshot::Receiver<String>;

/// Only a browser reports errors later.
#[cfg(not(target_family = "wasm"))]
fn catch<T>(_: &wgpu::Device, work: impl FnOnce() -> T) -> (T, Validation) {
    (work(), oneshot::channel().1)
}

/// The validation results, yet to arrive, of shaders that are already in use.
#[derive(Default)]
pub(super) struct PendingValidations(Mutex<Vec<(Subject, Validation)>>);

impl PendingValidations {
    pub fn await_for<T>(
        &self,
        device: &wgpu::Device,
        subject: Subject,
        compile: impl FnOnce() -> Result<T, RenderError>,
    ) -> Result<T, RenderError> {
        let (compiled, validation) = catch(device, compile);
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push((subject, validation));
        compiled
    }

    pub fn refusals(&self, waker: &Waker) -> Vec<(Subject, String)> {
        let mut refusals = Vec::new();
        self.0.lock().unwrap_or_else(PoisonError::into_inner).retain_mut(
            |(subject, validation)| {
                let Poll::Ready(error) = Pin::new(validation).poll(&mut Context::from_waker(waker))
                else {
                    return true;
                };
                refusals.extend(error.ok().map(|error| (*subject, error)));
                false
            },
        );
        refusals
    }
}
