//! The web guide, read in a real browser.

mod browser;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::from_value;
use tempfile::TempDir;
use xtask::{files, guide, paths};

use browser::Browser;

/// A page of `docs/`.
struct Page {
    html: String,
    title: String,
}

fn pages() -> Result<Vec<Page>> {
    let docs = paths::root().join("docs");
    let mut pages = Vec::new();
    for file in files::sources(&docs)? {
        if file.extension() == Some("md".as_ref()) && !file.ends_with("SUMMARY.md") {
            let text = files::read_text(&file)?;
            let title = text.lines().find_map(|line| line.strip_prefix("# "));
            let html = file.strip_prefix(&docs)?.with_extension("html");
            pages.push(Page {
                html: html.to_string_lossy().replace("README", "index"),
                title: title
                    .with_context(|| format!("{file:?} has no title"))?
                    .replace('`', ""),
            });
        }
    }
    assert!(!pages.is_empty());
    Ok(pages)
}

fn url(guide: &Path, page: &str) -> String {
    format!("file://{}/{page}", guide.display())
}

fn assert_shows(browser: &Browser, page: &Page) -> Result<()> {
    let title = browser.ask("document.querySelector('main h1').textContent")?;
    // mdBook curls quotes.
    assert_eq!(
        title.as_str().map(|title| title.replace('’', "'")),
        Some(page.title.clone())
    );
    Ok(())
}

/// The images on `pages` that do not show, and the links that lead to no file or no heading.
fn dead_ends(browser: &Browser, guide: &Path, pages: &[&str]) -> Result<Vec<String>> {
    let all = |selector: &str, what: &str| -> Result<Vec<String>> {
        let query = format!("[...document.querySelectorAll('{selector}')].flatMap(e => {what})");
        Ok(from_value(browser.ask(&query)?)?)
    };
    let (mut dead, mut links, mut ids) = (Vec::new(), Vec::new(), BTreeMap::new());
    for &page in pages {
        browser.visit(&url(guide, page))?;
        let images = all("main img", "e.naturalWidth ? [] : e.getAttribute('src')")?;
        dead.extend(images.iter().map(|image| format!("{page}: {image}")));
        let local = all(
            "main a[href]",
            "e.protocol == 'file:' ? decodeURI(e.href) : []",
        )?;
        links.extend(local.into_iter().map(|link| (page, link)));
        ids.insert(page, all("[id]", "e.id")?);
    }
    for (page, link) in links {
        let leads_somewhere = link
            .strip_prefix(&url(guide, ""))
            .is_some_and(|target| match target.split_once('#') {
                Some((file, id)) => ids.get(file).is_some_and(|ids| ids.contains(&id.into())),
                None => guide.join(target).is_file(),
            });
        if !leads_somewhere {
            dead.push(format!("{page}: {}", link.replace(&url(guide, ""), "")));
        }
    }
    dead.dedup();
    Ok(dead)
}

#[test]
fn the_sidebar_leads_to_every_page() -> Result<()> {
    let (guide, browser) = (guide::make()?, Browser::start()?);
    browser.visit(&url(&guide, "index.html"))?;
    for page in pages()? {
        let html = &page.html;
        assert!(guide.join(html).exists(), "SUMMARY.md leaves out {html}");
        browser.click(&format!(
            ".sidebar a[href='{html}'], .sidebar a[href$='/{html}']"
        ))?;
        assert_shows(&browser, &page)?;
    }
    Ok(())
}

#[test]
fn searching_for_a_title_finds_its_page() -> Result<()> {
    let (guide, browser) = (guide::make()?, Browser::start()?);
    for page in pages()? {
        browser.visit(&url(&guide, "index.html"))?;
        browser.click("#mdbook-search-toggle")?;
        browser.type_into("#mdbook-searchbar", &page.title)?;
        browser.click(&format!("#mdbook-searchresults a[href^='{}']", page.html))?;
        assert_shows(&browser, &page)?;
    }
    Ok(())
}

#[test]
fn every_image_shows_and_every_link_leads_somewhere() -> Result<()> {
    let (guide, pages) = (guide::make()?, pages()?);
    let pages: Vec<_> = pages.iter().map(|page| page.html.as_str()).collect();
    assert_eq!(dead_ends(&Browser::start()?, &guide, &pages)?, [""; 0]);
    Ok(())
}

#[test]
fn dead_images_and_links_are_noticed() -> Result<()> {
    let folder = TempDir::new()?;
    files::copy(
        &paths::project().join("icon.svg"),
        &folder.path().join("here.svg"),
    )?;
    let page = "<main id=top><img src=here.svg><img src=gone.png>\
        <a href=#top></a><a href=#gone></a><a href=a.html></a><a href=gone.html></a></main>";
    files::write(&folder.path().join("a.html"), page)?;
    assert_eq!(
        dead_ends(&Browser::start()?, folder.path(), &["a.html"])?,
        [
            "a.html: gone.png",
            "a.html: a.html#gone",
            "a.html: gone.html"
        ]
    );
    Ok(())
}
