use winit::event_loop::{DeviceEvents, EventLoop};

use super::event_loop::{Shell, Wake};
use super::platform::{Platform, System};
use super::{Error, Graphics, connect_services};
use crate::host::{FontSource, Host};
use crate::render::RenderOptions;
use crate::{AnyView, Ui, WindowMode, WindowOptions};

/// Opens a window with the view that `build` makes, and runs until the last window closes.
///
/// Call it once, on the main thread. In a browser it returns at once, and the app goes on.
pub fn run<V: Into<AnyView>>(
    window: impl Into<WindowOptions>,
    build: impl FnOnce(&mut Ui) -> V,
) -> Result<(), Error> {
    App::new(window).run(build)
}

/// [`run`], with options for fonts and rendering.
#[must_use = "an app does nothing until it is run"]
pub struct App {
    window: WindowOptions,
    fonts: FontSource,
    graphics: Graphics,
}

impl App {
    /// An app whose main window opens like this.
    pub fn new(window: impl Into<WindowOptions>) -> Self {
        Self::with_window(window.into())
    }

    fn with_window(window: WindowOptions) -> Self {
        Self { window, fonts: FontSource::System, graphics: Graphics::default() }
    }

    /// Chooses the fonts. The default is the system's.
    pub fn fonts(self, fonts: FontSource) -> Self {
        Self { fonts, ..self }
    }

    /// Chooses how to draw.
    pub fn render_options(self, options: impl Into<RenderOptions>) -> Self {
        self.graphics.set_options(options.into());
        self
    }

    /// A handle to the renderer, for use while the app runs.
    pub fn graphics(&self) -> Graphics {
        self.graphics.clone()
    }

    /// Runs the app, as [`run`] does.
    pub fn run<V: Into<AnyView>>(self, build: impl FnOnce(&mut Ui) -> V) -> Result<(), Error> {
        let mut build = Some(build);
        self.run_with(&mut |ui| build.take().expect("the view is built once")(ui).into())
    }

    /// This is not generic, so that an app does not compile the event loop again.
    #[inline(never)]
    fn run_with(self, build: &mut dyn FnMut(&mut Ui) -> AnyView) -> Result<(), Error> {
        let mut builder = EventLoop::with_user_event();
        System::configure(&mut builder);
        let event_loop = builder.build().map_err(Error::window)?;
        if self.window.mode != WindowMode::Hidden {
            self.graphics.open_early(event_loop.owned_display_handle());
        }
        // Raw motion and keys would only wake the loop.
        event_loop.listen_device_events(DeviceEvents::Never);
        let mut host = Host::new(self.fonts, self.window, |ui| {
            System::prepare(ui);
            build(ui)
        });
        System::connect_clipboard(&mut host, event_loop.owned_display_handle());
        connect_services(&mut host);
        let proxy = event_loop.create_proxy();
        host.set_waker(move || _ = proxy.send_event(Wake::Posted));
        let shell = Shell::new(host, self.graphics, event_loop.create_proxy());
        System::run(event_loop, shell)
    }
}
