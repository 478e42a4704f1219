// The parts that measure the program itself, from outside.
#include "Parts.h"

#include "../WindowDriver.h"
#include "Gauges.h"
#include "support/StoredLocks.h"
#include "ui/theme/Theme.h"

#include <QGuiApplication>
#include <QProcess>
#include <QScreen>

#include <ctime>

namespace lockscope::testing {

namespace {

/// Ends as it does on Ctrl-C.
class Program {
public:
    explicit Program(const QStringList& arguments = {}) { m_process.start(LOCKSCOPE_WINDOW, arguments); }

    ~Program()
    {
        m_process.terminate();
        m_process.waitForFinished();
    }

    Q_DISABLE_COPY_MOVE(Program)

    /// Of all of its threads, and not of the sandbox's server.
    [[nodiscard]] Duration processorTime() const
    {
        clockid_t scheduler{};
        timespec used{};
        if (clock_getcpuclockid(static_cast<pid_t>(m_process.processId()), &scheduler) != 0
            || clock_gettime(scheduler, &used) != 0)
            qFatal("The program has ended");
        return std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec);
    }

private:
    QProcess m_process;
};

QColor colorOnScreen(QPoint place)
{
    return QGuiApplication::primaryScreen()->grabWindow(0, place.x(), place.y(), 1, 1).toImage().pixelColor(0, 0);
}

/// A spot of the tile that turns red when the samples' lock with no expiry has been found.
QPoint spotOfAlarm()
{
    WindowDriver ui;
    ui.trigger("connectToSandbox");
    waitUntil("the samples", [&ui] { return ui.locks().rowCount() > 0; });
    letPass(200ms);
    const auto* tile = ui.find("no-expiry");
    return tile->mapToGlobal(QPoint(tile->width() - 2 * ui::theme::gap, ui::theme::gap));
}

double median(QList<double> values)
{
    std::ranges::sort(values);
    return values[values.size() / 2];
}

double idleShare(const QStringList& arguments, Duration span)
{
    const Program program(arguments);
    letPass(5s);
    const auto before = program.processorTime();
    letPass(span);
    return 100 * toSeconds(program.processorTime() - before) / toSeconds(span);
}

} // namespace

bool measureStart(const Sizes& /*sizes*/)
{
    print("### Starting the program\n");
    const auto spot = spotOfAlarm();
    const auto isBlank = [spot] { return colorOnScreen(spot) == Qt::black; };
    QList<double> painted;
    QList<double> listed;
    while (painted.size() < 9) {
        // Or the window would not open where it first did.
        QFile::remove(settingsPath());
        waitUntil("an empty screen", isBlank);
        const auto start = now();
        const Program program;
        waitUntil("the window", std::not_fn(isBlank));
        painted << toMilliseconds(now() - start);
        waitUntil("the samples",
                  [spot] { return colorOnScreen(spot).rgb() == ui::theme::wash(ui::Tone::Danger).rgb(); });
        listed << toMilliseconds(now() - start);
    }
    print(QString::asprintf("Until a new sandbox's locks are on screen, median of 9: %.1f ms", median(listed)));
    print(QString::asprintf("Until the window is painted, median of 9: %.1f ms", median(painted)));
    return reportAgainstLimit("The slowest", std::ranges::max(painted), 300, "ms");
}

bool measureIdling(const Sizes& sizes)
{
    print("### A window that nobody touches\n");
    TestServer server;
    for (int number = 0; number < 20; ++number)
        storeLock(server, "orders:" + QByteArray::number(number));
    const auto onServer = idleShare({"--url", server.server().urlWithPassword()}, sizes.idle);
    const bool isQuiet = reportAgainstLimit("On a server with 20 locks", onServer, 1, "% of a core");
    const auto onSandbox = idleShare({}, sizes.idle);
    return reportAgainstLimit("On the sandbox, whose sample clients it runs too", onSandbox, 1, "% of a core")
        && isQuiet;
}

} // namespace lockscope::testing
