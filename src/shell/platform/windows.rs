use kurbo::Point;
use windows_sys::Win32::Foundation::POINT;
use windows_sys::Win32::UI::WindowsAndMessaging::GetCursorPos;
use winit::platform::windows::WindowAttributesExtWindows;
use winit::window::{Window, WindowAttributes};

use super::{Platform, preferences};
use crate::Poster;
use crate::render::wgpu::{Backend, Backends};

#[derive(Default)]
pub(in crate::shell) struct System {
    preferences: Option<mundy::Subscription>,
}

impl Platform for System {
    const HAS_MODAL_LOOPS: bool = true;

    /// Only DirectComposition gives transparency on every driver, and wgpu uses it only on DirectX
    /// 12.
    fn transparency_backend() -> Option<Backend> {
        Backends::all().with_env().contains(Backends::DX12).then_some(Backend::Dx12)
    }

    /// The window's own bitmap would show white behind a DirectComposition visual.
    fn with_transparency(attributes: WindowAttributes) -> WindowAttributes {
        let is_composed = Self::transparency_backend().is_some();
        attributes.with_transparent(true).with_no_redirection_bitmap(is_composed)
    }

    fn start(&mut self, app: Poster) {
        self.preferences.replace(preferences::follow(app));
    }

    fn pointer_in(&mut self, window: &Window) -> Option<Point> {
        let (origin, mut at) = (window.inner_position().ok()?, POINT::default());
        #[expect(
            unsafe_code,
            reason = "a foreign call, which writes only the point that it is lent"
        )]
        let is_known = unsafe { GetCursorPos(&mut at) } != 0;
        is_known.then(|| Point::new((at.x - origin.x).into(), (at.y - origin.y).into()))
    }
}
