//! Headless Chromium, driven through WebDriver.

use std::io::{self, BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use xtask::tools;

const PATIENCE_MS: u32 = 60_000;

pub struct Browser {
    driver: Child,
    session: String,
}

impl Browser {
    pub fn start() -> Result<Self> {
        let program = tools::system("chromedriver", &["chromium", "chromium-driver"])?;
        let mut driver = Command::new(program)
            .arg("--port=0")
            .stdout(Stdio::piped())
            .spawn()?;
        let mut output = BufReader::new(driver.stdout.take().context("no output")?);
        let port = (&mut output)
            .lines()
            .map_while(Result::ok)
            .find_map(|line| {
                let (_, port) = line.split_once("successfully on port ")?;
                Some(port.trim_end_matches('.').to_owned())
            });
        thread::spawn(move || io::copy(&mut output, &mut io::sink()));
        let session = format!("http://127.0.0.1:{}/session", port.context("no port")?);
        let mut browser = Self { driver, session };

        let mut args = vec![
            "--headless",
            "--window-size=1400,1000",
            "--disable-gpu",
            "--disable-background-networking",
            "--disable-component-update",
            "--host-resolver-rules=MAP * ~NOTFOUND",
        ];
        if tools::is_root() {
            args.push("--no-sandbox");
        }
        let wanted = json!({
            "goog:chromeOptions": {"args": args},
            "timeouts": {"implicit": PATIENCE_MS},
        });
        let opened = browser.post("", json!({"capabilities": {"alwaysMatch": wanted}}))?;
        browser.session += &format!("/{}", opened["sessionId"].as_str().context("no session")?);
        Ok(browser)
    }

    pub fn visit(&self, url: &str) -> Result<()> {
        self.post("/url", json!({"url": url})).map(drop)
    }

    pub fn click(&self, selector: &str) -> Result<()> {
        self.act(selector, "click", json!({}))
    }

    pub fn type_into(&self, selector: &str, text: &str) -> Result<()> {
        self.act(selector, "value", json!({"text": text}))
    }

    /// Evaluates a JavaScript expression in the page.
    pub fn ask(&self, expression: &str) -> Result<Value> {
        let script = format!("return ({expression})");
        self.post("/execute/sync", json!({"script": script, "args": []}))
    }

    /// Waits for the element to appear.
    fn act(&self, selector: &str, action: &str, body: Value) -> Result<()> {
        let found = self.post(
            "/element",
            json!({"using": "css selector", "value": selector}),
        )?;
        let id = found
            .as_object()
            .and_then(|handle| handle.values().next()?.as_str());
        self.post(
            &format!("/element/{}/{action}", id.context("no element")?),
            body,
        )
        .map(drop)
    }

    fn post(&self, path: &str, body: Value) -> Result<Value> {
        let request = minreq::post(format!("{}{path}", self.session));
        let response = request.with_body(body.to_string()).send()?;
        let value = serde_json::from_slice::<Value>(response.as_bytes())?["value"].take();
        ensure!(response.status_code == 200, "{body}: {}", value["message"]);
        Ok(value)
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Ending the session closes Chromium, which killing its driver would not.
        let _ = minreq::delete(&self.session).send();
        let _ = self.driver.kill();
        let _ = self.driver.wait();
    }
}
