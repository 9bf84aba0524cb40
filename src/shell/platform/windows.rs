use kurbo::Point;
use windows_sys::Win32::Foundation::POINT;
use windows_sys::Win32::UI::WindowsAndMessaging::GetCursorPos;
use winit::window::Window;

use super::{Platform, preferences};
use crate::Poster;

#[derive(Default)]
pub(in crate::shell) struct System {
    preferences: Option<mundy::Subscription>,
}

impl Platform for System {
    const HAS_MODAL_LOOPS: bool = true;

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
