//! Routes the choices in native menus, which all come to one handler for the process.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

#[cfg(target_os = "macos")]
pub(in crate::shell) use muda as menu;
#[cfg(not(target_os = "macos"))]
pub(in crate::shell) use tray_icon::menu;

use menu::{CheckMenuItem, MenuEvent, MenuItem};

thread_local! {
    /// The routes by name. They are thread-local, as a menu sends events on the thread that made
    /// it.
    static ROUTES: RefCell<BTreeMap<&'static str, Rc<Route>>> = const { RefCell::new(BTreeMap::new()) };
}

/// Makes the items of one menu, and hears when they are chosen.
pub(in crate::shell) struct Route {
    name: &'static str,
    choose: Box<dyn Fn(usize)>,
    /// Each item that can have a tick, by its index, and whether the app has given it one.
    ticks: RefCell<BTreeMap<usize, (CheckMenuItem, bool)>>,
}

impl Route {
    /// Takes the place of any earlier route with this name. `choose` gets the index of an item.
    pub fn new(name: &'static str, choose: impl Fn(usize) + 'static) -> Rc<Self> {
        let route = Rc::new(Self { name, choose: Box::new(choose), ticks: RefCell::default() });
        ROUTES.with_borrow_mut(|routes| routes.insert(name, route.clone()));
        MenuEvent::set_event_handler(Some(Arc::new(|event: MenuEvent| {
            if let Some((name, index)) = event.id.0.split_once(' ')
                && let Ok(index) = index.parse()
            {
                Self::choose(name, index);
            }
        })));
        route
    }

    /// Passes a choice to the latest route with this name.
    pub fn choose(name: &str, index: usize) {
        let Some(route) = ROUTES.with_borrow(|routes| routes.get(name).cloned()) else { return };
        // muda has toggled the tick, but only the app knows whether the choice changes it.
        if let Some((item, is_ticked)) = route.ticks.borrow().get(&index) {
            item.set_checked(*is_ticked);
        }
        (route.choose)(index);
    }

    pub fn item(&self, index: usize, text: &str, enabled: bool) -> MenuItem {
        MenuItem::with_id(self.id(index), literal(text), enabled, None)
    }

    pub fn check_item(
        &self,
        index: usize,
        text: &str,
        enabled: bool,
        checked: bool,
    ) -> CheckMenuItem {
        let item = CheckMenuItem::with_id(self.id(index), literal(text), enabled, checked, None);
        self.ticks.borrow_mut().insert(index, (item.clone(), checked));
        item
    }

    fn id(&self, index: usize) -> String {
        format!("{} {index}", self.name)
    }
}

/// Escapes each `&`, which would otherwise mark a mnemonic.
pub(in crate::shell) fn literal(text: &str) -> String {
    text.replace('&', "&&")
}
