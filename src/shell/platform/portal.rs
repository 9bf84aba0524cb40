//! Follows the desktop's appearance settings, which winit does not report on Linux.

use zbus::blocking::{Connection, Proxy};
use zbus::zvariant::OwnedValue;

use crate::style::ColorScheme;
use crate::{Poster, Ui, driver};

const APPEARANCE: &str = "org.freedesktop.appearance";

type Apply = fn(&mut Ui, bool);

/// The portal's keys, each with its setter. A value of 1 means that the setting is on.
const SETTINGS: [(&str, Apply); 3] = [
    ("color-scheme", |ui, is_dark| {
        let scheme = if is_dark { ColorScheme::Dark } else { ColorScheme::Light };
        driver::set_system_color_scheme(ui, scheme)
    }),
    ("contrast", driver::set_high_contrast),
    ("reduced-motion", driver::set_reduced_motion),
];

/// Follows the settings on a thread. Without a session bus or a portal, the defaults stay.
pub(super) fn follow_settings(app: Poster) {
    std::thread::spawn(move || {
        if let Err(error) = follow(&app) {
            tracing::debug!("no desktop settings: {error}");
        }
    });
}

fn follow(app: &Poster) -> zbus::Result<()> {
    let (service, path) = ("org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop");
    let settings =
        Proxy::new(&Connection::session()?, service, path, "org.freedesktop.portal.Settings")?;
    let report = |key: &str, value: OwnedValue| {
        let wanted = value.downcast_ref::<u32>() == Ok(1);
        if let Some(&(_, apply)) = SETTINGS.iter().find(|setting| setting.0 == key) {
            app.post(move |ui| apply(ui, wanted));
        }
    };
    let changes = settings.receive_signal_with_args("SettingChanged", &[(0, APPEARANCE)])?;
    for (key, _) in SETTINGS {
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
