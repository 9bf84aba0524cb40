//! A private D-Bus session with AT-SPI on it, and a client that reads it as a screen reader does.

use std::process::Stdio;

use zbus::blocking::{Connection, Proxy, connection};
use zbus::zvariant::OwnedObjectPath;

use crate::desktop::{Desktop, Process};

/// An accessible object: the connection that serves it, and its path.
pub type Object = (String, OwnedObjectPath);

/// AT-SPI's numbers for roles.
#[derive(Clone, Copy)]
pub enum Role {
    Label = 29,
    Button = 43,
}

pub struct Bus {
    pub address: String,
    pub session: Connection,
    accessibility: Connection,
    _daemon: Process,
}

fn connect(address: &str) -> Connection {
    connection::Builder::address(address).unwrap().build().unwrap()
}

impl Bus {
    pub fn new(desktop: &Desktop) -> Self {
        let mut command = desktop.command("dbus-daemon");
        command.args(["--session", "--nofork", "--print-address"]).stderr(Stdio::null());
        // The services that the bus starts get its environment.
        command.env("HOME", &desktop.folder).env("XDG_CURRENT_DESKTOP", "GNOME");
        // Turning accessibility on must not be saved in the user's own settings.
        let daemon = Process::start(command.env("GSETTINGS_BACKEND", "memory"));
        let address = daemon.line();
        let session = connect(&address);
        let launcher =
            |interface| Proxy::new(&session, "org.a11y.Bus", "/org/a11y/bus", interface).unwrap();
        let accessibility: String = launcher("org.a11y.Bus")
            .call("GetAddress", &())
            .expect("scripts/test.sh installs at-spi2-core");
        for setting in ["IsEnabled", "ScreenReaderEnabled"] {
            launcher("org.a11y.Status").set_property(setting, true).unwrap();
        }
        Self { address, session, accessibility: connect(&accessibility), _daemon: daemon }
    }

    fn proxy<'a>(&self, (owner, path): &'a Object, interface: &str) -> Proxy<'a> {
        Proxy::new(&self.accessibility, &**owner, path, format!("org.a11y.atspi.{interface}"))
            .unwrap()
    }

    /// The first object with this role and name.
    pub fn find(&self, role: Role, name: &str) -> Option<Object> {
        let root = "/org/a11y/atspi/accessible/root".try_into().unwrap();
        let mut unseen: Vec<Object> = vec![("org.a11y.atspi.Registry".into(), root)];
        while let Some(object) = unseen.pop() {
            let accessible = self.proxy(&object, "Accessible");
            let own_role: u32 = accessible.call("GetRole", &()).ok()?;
            if own_role == role as u32 && accessible.get_property::<String>("Name").ok()? == name {
                return Some(object.clone());
            }
            unseen.extend(accessible.call::<_, _, Vec<Object>>("GetChildren", &()).ok()?);
        }
        None
    }

    pub fn press(&self, object: &Object) {
        assert!(self.proxy(object, "Action").call::<_, _, bool>("DoAction", &0).unwrap());
    }

    /// The middle of an object, in its window.
    pub fn middle(&self, object: &Object) -> [i32; 2] {
        const IN_WINDOW: u32 = 1;
        let (x, y, width, height): (i32, i32, i32, i32) =
            self.proxy(object, "Component").call("GetExtents", &IN_WINDOW).unwrap();
        [x + width / 2, y + height / 2]
    }
}
