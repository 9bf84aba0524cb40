//! Gives a host the services of the system that it runs on.

use std::rc::Rc;
use std::sync::Arc;

use winit::window::Window;

use super::platform::SystemServices;
use crate::host::Host;
use crate::{WindowId, driver};

/// Gives a host the [system's services](crate::system). [`run`](super::run) does so itself; in an
/// event loop of your own, call it before the first [`Host::advance`].
pub fn connect_services(host: &mut Host) {
    driver::set_services(host.ui_mut(), Rc::new(SystemServices::default()));
}

/// Registers a window with the services, so that dialogs can use it as their parent.
pub(super) fn introduce(host: &Host, id: WindowId, window: &Arc<Window>) {
    if let Some(services) = driver::services::<SystemServices>(host.ui()) {
        services.introduce(id, window);
    }
}
