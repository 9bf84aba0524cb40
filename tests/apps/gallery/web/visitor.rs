//! A visitor who knows the page only through Chromium's accessibility tree, as a screen reader does.

use cloisonne::kurbo::Rect;
use serde_json::{Value, json};

use super::browser::Browser;
use super::twins::Twins;

pub const ALT: u8 = 1;
pub const META: u8 = 4;
pub const SHIFT: u8 = 8;

/// A node's role, name, value, description and properties, as one object.
fn flatten(node: &Value) -> Value {
    let mut flat = json!({ "element": node["backendDOMNodeId"] });
    for name in ["role", "name", "value", "description"] {
        flat[name] = node[name]["value"].clone();
    }
    for property in node["properties"].as_array().into_iter().flatten() {
        flat[property["name"].as_str().unwrap()] = property["value"]["value"].clone();
    }
    flat
}

/// What the browser tells screen readers, in the order of reading.
pub fn nodes(browser: &mut Browser) -> Vec<Value> {
    let all = browser.call("Accessibility.getFullAXTree", json!({}))["nodes"].take();
    let all = all.as_array().unwrap();
    let (mut open, mut ordered) = (vec![&all[0]], Vec::new());
    while let Some(node) = open.pop() {
        if node["ignored"] == false && node["role"]["value"] != "InlineTextBox" {
            ordered.push(flatten(node));
        }
        let children = node["childIds"].as_array().into_iter().flatten().rev();
        open.extend(children.filter_map(|id| all.iter().find(|own| own["nodeId"] == *id)));
    }
    ordered
}

impl Twins {
    /// Opens a page after running `script` in it, and waits until it can be read.
    pub fn read(page: &str, script: &str) -> Self {
        let mut twins = Self::prepare(page);
        twins.browser.before_each_page(script);
        twins.visit(&format!("#{}", page.to_lowercase()));
        twins.expect_page(page);
        twins
    }

    #[track_caller]
    pub fn expect_page(&mut self, page: &str) {
        self.node("heading", page);
        // The code of a page's samples may come after its heading.
        self.node("button", "Copy the code of *");
    }

    /// Waits for a node with all the `wanted` members. A string may end in `*`.
    #[track_caller]
    pub fn expect_node(&mut self, wanted: Value) -> Value {
        let fits = |own: &Value, wanted: &Value| match wanted
            .as_str()
            .map(|text| text.strip_suffix('*'))
        {
            Some(Some(start)) => own.as_str().is_some_and(|own| own.starts_with(start)),
            _ => own == wanted,
        };
        let mut found = None;
        self.eventually(|browser| {
            let mut all = nodes(browser);
            all.retain(|node| node["role"] == wanted["role"]);
            let members = || wanted.as_object().unwrap().iter();
            found = all
                .iter()
                .find(|node| members().all(|(name, own)| fits(&node[name], own)))
                .cloned();
            found.is_none().then(|| format!("no {wanted} is among {}", json!(all)))
        });
        found.unwrap()
    }

    #[track_caller]
    pub fn node(&mut self, role: &str, name: &str) -> Value {
        self.expect_node(json!({ "role": role, "name": name }))
    }

    #[track_caller]
    pub fn expect_focus(&mut self, role: &str, name: &str) {
        self.expect_node(json!({ "role": role, "name": name, "focused": true }));
    }

    #[track_caller]
    pub fn expect_value(&mut self, name: &str, value: &str) {
        self.expect_node(json!({ "role": "textbox", "name": name, "value": value }));
    }

    /// Evaluates a script in which `this` is a node's element.
    #[track_caller]
    pub fn on_node(&mut self, role: &str, name: &str, script: &str) -> Value {
        let element = json!({ "backendNodeId": self.node(role, name)["element"] });
        let object = self.browser.call("DOM.resolveNode", element)["object"]["objectId"].take();
        let call = json!({
            "objectId": object, "functionDeclaration": format!("function () {{ return {script} }}"),
            "returnByValue": true, "userGesture": true,
        });
        let mut answer = self.browser.call("Runtime.callFunctionOn", call);
        assert!(answer["exceptionDetails"].is_null(), "{answer}");
        answer["result"]["value"].take()
    }

    /// A node's default action reaches the page as a click on its element.
    #[track_caller]
    pub fn activate(&mut self, role: &str, name: &str) {
        self.on_node(role, name, "this.click()");
    }

    #[track_caller]
    pub fn focus(&mut self, role: &str, name: &str) {
        self.on_node(role, name, "this.focus()");
        self.expect_focus(role, name);
    }

    #[track_caller]
    pub fn place_of(&mut self, role: &str, name: &str) -> Rect {
        let place = self.on_node(role, name, "this.getBoundingClientRect().toJSON()");
        let [x0, y0, x1, y1] =
            ["left", "top", "right", "bottom"].map(|side| place[side].as_f64().unwrap());
        Rect::new(x0, y0, x1, y1)
    }

    /// Presses a key with no event for its modifiers, as after a change of tab. `more` adds to the event.
    pub fn key(&mut self, key: &str, code: &str, modifiers: u8, more: Value) {
        let mut event =
            json!({ "type": "keyDown", "key": key, "code": code, "modifiers": modifiers });
        event.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        self.browser.call("Input.dispatchKeyEvent", event);
        let event = json!({ "type": "keyUp", "key": key, "code": code, "modifiers": modifiers });
        self.browser.call("Input.dispatchKeyEvent", event);
    }

    pub fn tab(&mut self, modifiers: u8) {
        self.key("Tab", "Tab", modifiers, json!({ "windowsVirtualKeyCode": 9 }));
    }

    /// Types as a phone's keyboard does, with no keys.
    pub fn insert(&mut self, text: &str) {
        self.browser.call("Input.insertText", json!({ "text": text }));
    }
}
