//! Prints the measurements that `docs/ai.md` quotes.

use std::fmt::Display;
use std::ops::Range;

use spoils::Rules;
use spoils::war::Posture;
use spoils_bench::games::{PERSONALITIES, skirmish};
use spoils_bench::landscape::Landscape;
use spoils_bench::measure::{self, Conduct, TURN_LIMIT};

/// The built-in data is tuned, and the tests run, on seeds below these.
fn fresh_seeds(count: u64) -> Range<u64> {
    1_000_000..1_000_000 + count
}

fn row(what: impl Display, figure: impl Display) {
    println!("  {:<48}{figure}", what.to_string());
}

fn main() {
    let rules = &Rules::built_in();
    println!("Raider against merchant, 30 turns");
    let seen = measure::skirmishes(&skirmish(rules), fresh_seeds(200));
    row(
        "a capture, a destruction and a settled ransom",
        seen.all_three,
    );
    row("a paid ransom", seen.paid_ransom);

    println!("Mirrored duels between personalities");
    let mut league = measure::league(rules, &Landscape::BATTLEFIELDS, fresh_seeds(96));
    league.turns.sort_unstable();
    row(
        format_args!("ended within {TURN_LIMIT} turns"),
        league.ended,
    );
    row(
        "median length in turns",
        league.turns[league.turns.len() / 2],
    );
    let narrow = measure::league(rules, &[Landscape::Maze], fresh_seeds(8));
    row(
        "ended in mazes one cell wide (not counted here)",
        narrow.ended,
    );
    let spoils = &league.spoils;
    for (fate, count) in [
        ("paid", spoils.paid),
        ("lapsed", spoils.lapsed),
        ("refused", spoils.refused),
        ("freed", spoils.freed),
    ] {
        row(format_args!("ransoms {fate}"), spoils.of_offers(count));
    }
    print_conduct(&league.conduct);
    println!(
        "  {:<14}{:<16}{:<16}captures, destroys, ransoms (%)",
        "", "wins", "beats baseline"
    );
    for name in PERSONALITIES {
        let baseline = measure::against_baseline(rules, name, fresh_seeds(96));
        let fates = Posture::DECISIVE.map(|posture| spoils.share(name, posture).percent());
        println!(
            "  {name:<14}{:<16}{baseline:<16}{fates:.1?}",
            league.wins[name]
        );
    }

    for (how, as_squad) in [("each on its own mission", false), ("as a squad", true)] {
        println!("Five warriors against an undefended city, {how}");
        let sieges = measure::sieges(rules, as_squad, fresh_seeds(1000));
        row("taken", sieges.taken);
        row("every order ended", sieges.ended);
        row(
            "every order ended with the city walled in",
            sieges.ended_when_walled_in,
        );
        print_conduct(&sieges.conduct);
    }
}

fn print_conduct(conduct: &Conduct) {
    row(
        "shuttles",
        format_args!("{} in {} moves", conduct.shuttles, conduct.moves),
    );
    row("cities ringed and not attacked", conduct.idle_rings);
}
