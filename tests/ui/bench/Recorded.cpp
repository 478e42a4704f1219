// The part that measures a recording.
#include "Parts.h"

#include "../WindowDriver.h"
#include "Gauges.h"
#include "lockscope/inspect/monitoring/IncidentDetector.h"
#include "lockscope/inspect/recording/RecordingWriter.h"
#include "support/SyntheticLocks.h"

#include <QFileInfo>

namespace lockscope::testing {

namespace {

void writeRecording(const QString& path, Duration length)
{
    SyntheticLocks locks(1000, 1);
    inspect::IncidentDetector incidents;
    // With no limit, so that its size is the whole day's.
    inspect::RecordingWriter writer({path, "cache:6379", "*", std::numeric_limits<qint64>::max()});
    Duration writing{};
    for (auto second = 0s; second < length; ++second) {
        locks.advance(1s, 100);
        const auto start = now();
        const auto changes = incidents.observe(locks.snapshot(), locks.moment(), locks.timeMs());
        if (const auto written = writer.append(locks.snapshot(), changes.all(), locks.moment(), locks.timeMs());
            !written)
            qFatal("%s", qPrintable(written.error().message));
        writing += now() - start;
    }
    print(QString::asprintf("Writing one second: %.1f ms", toMilliseconds(writing) / toSeconds(length)));
}

} // namespace

bool measureRecording(const Sizes& sizes)
{
    print(QString::asprintf("### A recording of %.1f h, with 1,000 locks and 100 changes a second\n",
                            toSeconds(sizes.recorded) / 3600));
    const QTemporaryDir folder;
    const auto path = folder.filePath("day.sqlite");
    writeRecording(path, sizes.recorded);
    const auto megabytes = static_cast<double>(QFileInfo(path).size()) / 1e6;
    bool isWithin =
        reportAgainstLimit("Its size for a day", megabytes * toSeconds(24h) / toSeconds(sizes.recorded), 1000, "MB");

    WindowDriver ui;
    auto& playback = ui.session().playback();
    const auto timeUntilShown = [&](const std::function<void()>& act) {
        const auto start = now();
        act();
        waitUntil("the moment", [&] {
            const auto& listing = *ui.locks().listing();
            return !listing.rows.empty() && listing.snapshot->past->timeMs == playback.timeMs();
        });
        ui.window().repaint();
        return toMilliseconds(now() - start);
    };
    isWithin = reportAgainstLimit("Opening it", timeUntilShown([&] { ui.window().openRecording(path); }), 1000, "ms")
            && isWithin;

    QRandomGenerator random(2);
    const auto seek = [&] { playback.seek(playback.range().fromMs + random.bounded(playback.range().length())); };
    QList<double> times;
    while (times.size() < 100) {
        letPass(200ms);
        times << timeUntilShown(seek);
    }
    std::ranges::sort(times);
    print(QString::asprintf("Until a moment is on screen, median of 100: %.1f ms", times[times.size() / 2]));
    isWithin = reportAgainstLimit("The slowest", times.last(), 100, "ms") && isWithin;

    StallTable stalls(sizes.phase);
    stalls.measure("going to moments", [&](int /*step*/) { seek(); });
    stalls.measure("zooming", [&](int step) { ui.press("timeline", step % 10 < 5 ? Qt::Key_Plus : Qt::Key_Minus); });
    return stalls.conclude() && isWithin;
}

} // namespace lockscope::testing
