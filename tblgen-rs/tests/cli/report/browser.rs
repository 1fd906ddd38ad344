//! Headless Chromium, driven through its debugging protocol on a pipe.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

pub(super) struct Browser {
    chromium: Child,
    answers: BufReader<ChildStdout>,
    session: Option<Value>,
    last_id: u64,
    /// All that the page has told without being asked.
    events: Vec<Value>,
    _profile: TempDir,
}

impl Browser {
    /// `CHROMIUM` names the program, unless it is `chromium`.
    pub(super) fn start() -> Self {
        let (profile, mut shell) = (TempDir::new().unwrap(), Command::new("sh"));
        // Chromium reads the descriptor 3 and writes 4.
        shell.args(["-c", r#"exec "${CHROMIUM:-chromium}" "$@" 3<&0 4>&1 0</dev/null 1>&2"#, "sh"]);
        shell.args(["--headless", "--remote-debugging-pipe", "--window-size=1400,900"]);
        shell.args(["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]);
        shell.args(["--disable-background-networking", "--disable-component-update"]);
        shell.arg(format!("--user-data-dir={}", profile.path().display()));
        // It does not start as root otherwise.
        if profile.path().metadata().unwrap().uid() == 0 {
            shell.arg("--no-sandbox");
        }
        let shell = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut chromium = shell.spawn().unwrap();
        let answers = BufReader::new(chromium.stdout.take().unwrap());
        let mut browser = Self {
            chromium,
            answers,
            session: None,
            last_id: 0,
            events: Vec::new(),
            _profile: profile,
        };
        let tab = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attach = json!({ "targetId": tab["targetId"], "flatten": true });
        browser.session = Some(browser.call("Target.attachToTarget", attach)["sessionId"].take());
        for domain in ["Page", "Runtime", "Network", "Log"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser
    }

    fn receive(&mut self) -> Value {
        let mut bytes = Vec::new();
        self.answers.read_until(0, &mut bytes).unwrap();
        assert_eq!(bytes.pop(), Some(0), "Chromium has ended, or is not installed");
        serde_json::from_slice(&bytes).unwrap()
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        let mut request = json!({ "id": self.last_id, "method": method, "params": params });
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        // If it has ended, `receive` says so.
        _ = self.chromium.stdin.as_mut().unwrap().write_all(format!("{request}\0").as_bytes());
        loop {
            let mut message = self.receive();
            if message["id"] == self.last_id {
                assert!(message["error"].is_null(), "{request}: {message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    /// Loads `file`, with `fragment` after it in the address.
    pub(super) fn open(&mut self, file: &Path, fragment: &str) {
        let path: String = file
            .to_str()
            .unwrap()
            .bytes()
            .map(|byte| match byte {
                b'/' | b'.' | b'a'..=b'z' => char::from(byte).to_string(),
                _ => format!("%{byte:02X}"),
            })
            .collect();
        for url in ["about:blank".to_owned(), format!("file://{path}{fragment}")] {
            self.assert_quiet();
            self.events.clear();
            self.call("Page.navigate", json!({ "url": url }));
            while self.events.iter().all(|event| event["method"] != "Page.loadEventFired") {
                let event = self.receive();
                self.events.push(event);
            }
        }
    }

    /// Checks that the page has had no error and no dialog, and has asked for nothing but itself.
    pub(super) fn assert_quiet(&self) {
        for event in &self.events {
            let is_loud = match event["method"].as_str().unwrap_or_default() {
                "Runtime.exceptionThrown" | "Log.entryAdded" | "Page.javascriptDialogOpening" => {
                    true
                }
                "Network.requestWillBeSent" => event["params"]["type"] != "Document",
                _ => false,
            };
            assert!(!is_loud, "{event}");
        }
    }

    pub(super) fn evaluate(&mut self, expression: &str) -> Value {
        let params = json!({ "expression": expression, "returnByValue": true });
        let mut result = self.call("Runtime.evaluate", params);
        assert!(result["exceptionDetails"].is_null(), "{expression}: {result}");
        result["result"]["value"].take()
    }

    /// What each element that `selector` finds shows, with its white space made single spaces.
    pub(super) fn texts(&mut self, selector: &str) -> Vec<String> {
        let found = format!("[...document.querySelectorAll({})]", json!(selector));
        let texts =
            self.evaluate(&format!(r"{found}.map(e => e.innerText.replace(/\s+/g, ' ').trim())"));
        serde_json::from_value(texts).unwrap()
    }

    /// With the mouse, so nothing may cover the element.
    pub(super) fn click(&mut self, selector: &str) {
        let middle = self.evaluate(&format!(
            "{{ const e = document.querySelector({}); e.scrollIntoView({{ block: 'center', inline: 'center' }});
                const r = e.getBoundingClientRect(); [r.x + r.width / 2, r.y + r.height / 2] }}",
            json!(selector),
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({ "type": kind, "x": middle[0], "y": middle[1], "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    pub(super) fn write(&mut self, text: &str) {
        self.call("Input.insertText", json!({ "text": text }));
    }

    pub(super) fn press(&mut self, keys: &[&str]) {
        for &key in keys {
            let (code, text) = match key {
                "Tab" => (9, ""),
                "Enter" => (13, "\r"),
                "End" => (35, ""),
                "Home" => (36, ""),
                "ArrowRight" => (39, ""),
                "ArrowDown" => (40, ""),
                _ => panic!("the code of {key} is not known"),
            };
            for kind in ["keyDown", "keyUp"] {
                let event = json!({ "type": kind, "key": key, "windowsVirtualKeyCode": code, "text": text });
                self.call("Input.dispatchKeyEvent", event);
            }
        }
    }
}

/// Chromium ends once its pipe is closed, which waiting does.
impl Drop for Browser {
    fn drop(&mut self) {
        _ = self.chromium.wait();
    }
}
