// The parts that measure the program itself, from outside.
#include "Parts.h"

#include "../WindowDriver.h"
#include "Gauges.h"
#include "lockscope/connections/Store.h"
#include "support/StoredLocks.h"
#include "ui/theme/Theme.h"

#include <QGuiApplication>
#include <QProcess>
#include <QScreen>
#include <QTcpSocket>
#include <QUrl>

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

    /// In MB.
    [[nodiscard]] double memory() const { return memoryUse("VmRSS", QString::number(m_process.processId())); }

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
    const auto* tile = ui.find("stuck");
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

bool measureWatching(const Sizes& sizes)
{
    print("### Five watched servers, each with 20 locks that are renewed or change hands every 10 s\n");
    std::array<TestServer, 5> servers;
    QStringList labels;
    for (auto& server : servers) {
        connections::Connection saved{.server = server.server(), .label = QString("server %1").arg(labels.size())};
        saved.server.password.clear();
        server.call("ACL", "SETUSER", "default", "nopass");
        if (!connections::store::put(saved))
            qFatal("Cannot save a connection");
        labels << saved.label;
    }
    ui::WindowSettings().setValue("watched", labels);

    int step = 0;
    const auto change = [&] {
        const QByteArray name = "orders:" + QByteArray::number(10 + step % 20);
        for (auto& server : servers) {
            if (step % 2 == 0)
                server.call("DEL", name);
            storeLock(server, name, step % 2 == 0 ? ada + QByteArray::number(step) : ada);
        }
        ++step;
    };
    const auto runFor = [&](Duration span) {
        for (const auto end = now() + span; now() < end; letPass(500ms))
            change();
    };
    const Program program;
    // Until the lists of events and of TTL samples are full.
    runFor(sizes.watch / 6);
    const auto before = program.processorTime();
    const auto memoryBefore = program.memory();
    runFor(sizes.watch);
    const auto share = 100 * toSeconds(program.processorTime() - before) / toSeconds(sizes.watch);
    print(QString::asprintf("Memory: %.1f MB, and at the end %.1f MB", memoryBefore, program.memory()));
    QFile::remove(connections::store::path());
    const bool isFlat = reportAgainstLimit("Its growth", program.memory() - memoryBefore, 5, "MB");
    return reportAgainstLimit("Processor time", share, 3, "% of a core") && isFlat;
}

bool measureScraping(const Sizes& sizes)
{
    print(QString::asprintf("### Scraping %d locks\n", sizes.locks));
    TestServer server;
    storeHashes(server, "orders:", sizes.locks, ada);
    QProcess watch;
    watch.start(LOCKSCOPE_CLI, {"watch", "--quiet", "--listen", "0", "--url", server.server().urlWithPassword()});
    watch.setReadChannel(QProcess::StandardError);
    waitUntil("its address", [&watch] { return watch.canReadLine(); });
    const QUrl url(QString::fromUtf8(watch.readLine()).section(u' ', -1).trimmed());
    const auto scrape = [&url] {
        QTcpSocket socket;
        socket.connectToHost(url.host(), static_cast<quint16>(url.port()));
        socket.write("GET /metrics HTTP/1.0\r\n\r\n");
        socket.waitForDisconnected();
        return socket.readAll();
    };
    waitUntil("every lock", [&] { return scrape().contains("} " + QByteArray::number(sizes.locks) + '\n'); });
    QList<double> times;
    while (times.size() < 200) {
        letPass(50ms);
        const auto start = now();
        if (!scrape().contains("lockscope_problem{"))
            qFatal("A scrape has no locks");
        times << toMilliseconds(now() - start);
    }
    watch.terminate();
    watch.waitForFinished();
    print(QString::asprintf("All of them stuck, median of 200: %.2f ms", median(times)));
    return reportAgainstLimit("The slowest", std::ranges::max(times), 50, "ms");
}

} // namespace lockscope::testing
