//! Follows the desktop's appearance settings, which winit does not report on Linux.

use winit::event_loop::EventLoopProxy;
use zbus::blocking::{Connection, Proxy};
use zbus::zvariant::OwnedValue;

use super::event_loop::Wake;
use crate::style::ColorScheme;

const APPEARANCE: &str = "org.freedesktop.appearance";

/// With no bus or no portal, the defaults stand.
pub(super) fn follow_settings(app: EventLoopProxy<Wake>) {
    std::thread::spawn(move || {
        if let Err(error) = follow(&app) {
            tracing::debug!("no desktop settings: {error}");
        }
    });
}

fn follow(app: &EventLoopProxy<Wake>) -> zbus::Result<()> {
    let (service, path) = ("org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop");
    let settings =
        Proxy::new(&Connection::session()?, service, path, "org.freedesktop.portal.Settings")?;
    let report = |key: &str, value: OwnedValue| {
        // Both settings are 1 for "yes".
        let wanted = value.downcast_ref::<u32>() == Ok(1);
        let wake = match key {
            "color-scheme" if wanted => Wake::ColorScheme(ColorScheme::Dark),
            "color-scheme" => Wake::ColorScheme(ColorScheme::Light),
            "reduced-motion" => Wake::ReducedMotion(wanted),
            _ => return,
        };
        _ = app.send_event(wake);
    };
    let changes = settings.receive_signal_with_args("SettingChanged", &[(0, APPEARANCE)])?;
    for key in ["color-scheme", "reduced-motion"] {
        if let Ok(value) = settings.call("Read", &(APPEARANCE, key)) {
            report(key, value);
        }
    }
    for change in changes {
        let (_, key, value): (String, String, OwnedValue) = change.body().deserialize()?;
        report(&key, value);
    }
    Ok(())
}
