//! One self-contained page of charts. They are HTML and CSS, so long names wrap and text stays text.

use maud::{DOCTYPE, Html, html};

use super::record::Tally;
use super::summary::{Summary, decided_lengths};

const MOST_COLUMNS: u32 = 20;

pub fn page(summary: &Summary) -> String {
    let fates = |tally: &Tally| [tally.captured, tally.destroyed, tally.held_for_ransom];
    let answers = |tally: &Tally| {
        [
            tally.ransoms_paid,
            tally.ransoms_refused,
            tally.ransoms_lapsed,
            tally.ransoms_freed,
        ]
    };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Spoils: " (summary.scenario) }
                style { (Html::from_already_escaped_const(include_str!("report.css"))) }
            }
            body {
                header { h1 { (summary.scenario) } p { (summary.headline()) } }
                main {
                    (chart("Win rates", "The whisker is the 95% confidence interval. More games narrow it.", win_rates(summary)))
                    (chart("Game length", "Games won, by the turn on which they ended.", lengths(summary)))
                    (chart(
                        "Fates of civilians",
                        "What each personality did with the capturable units that it beat.",
                        shares(summary, ["Captured", "Destroyed", "Held for ransom"], fates),
                    ))
                    (chart(
                        "Ransoms",
                        "How the demands made of each personality ended.",
                        shares(summary, ["Paid", "Refused", "Lapsed", "Freed"], answers),
                    ))
                }
            }
        }
    };
    page.into_string()
}

fn chart(title: &str, caption: &str, body: Html) -> Html {
    html! { section { h2 { (title) } p { (caption) } (body) } }
}

fn percent(share: f64) -> String {
    format!("{:.2}%", 100.0 * share)
}

fn win_rates(summary: &Summary) -> Html {
    html! {
        table {
            @for player in &summary.players {
                @let [low, high] = player.win_rate_interval;
                tr {
                    th { (player.name) small { (player.personality) } }
                    td.plot { div.track {
                        div.bar.series-0 style={ "width:" (percent(player.win_rate)) } {}
                        div.whisker style={ "left:" (percent(low)) ";width:" (percent(high - low)) } {}
                    } }
                    td { (player.win_rate_text()) }
                }
            }
        }
    }
}

/// A stacked bar for each personality, with its counts beside it in the legend's order.
fn shares<const N: usize>(
    summary: &Summary,
    labels: [&str; N],
    counts: impl Fn(&Tally) -> [u64; N],
) -> Html {
    html! {
        table {
            tr {
                td colspan="2" {}
                @for (series, label) in labels.iter().enumerate() {
                    th.key { span class={ "swatch series-" (series) } {} (label) }
                }
            }
            @for (personality, tally) in summary.by_personality() {
                @let counts = counts(&tally);
                @let total = counts.iter().sum::<u64>().max(1) as f64;
                tr {
                    th { (personality) }
                    td.plot { div.track {
                        @for (series, &count) in counts.iter().enumerate() {
                            div class={ "bar series-" (series) } style={ "width:" (percent(count as f64 / total)) } {}
                        }
                    } }
                    @for count in counts {
                        td { (format!("{:.0}%", 100.0 * count as f64 / total)) small { (count) } }
                    }
                }
            }
        }
    }
}

fn lengths(summary: &Summary) -> Html {
    let Some(longest) = decided_lengths(&summary.games).max() else {
        return html! { p { "No game was won within the turn limit." } };
    };
    let width = longest.div_ceil(MOST_COLUMNS);
    let mut columns = vec![0_u32; longest.div_ceil(width) as usize];
    decided_lengths(&summary.games).for_each(|turns| columns[((turns - 1) / width) as usize] += 1);
    let tallest = f64::from(columns.iter().copied().max().unwrap_or(1));
    html! {
        div.histogram {
            @for (index, &games) in (1..).zip(&columns) {
                div title={ "Turns " ((index - 1) * width + 1) " to " (index * width) ": " (games) } {
                    div.column {
                        @if games > 0 { (games) }
                        div.series-0 style={ "height:" (percent(0.88 * f64::from(games) / tallest)) } {}
                    }
                    small { (index * width) }
                }
            }
        }
    }
}
