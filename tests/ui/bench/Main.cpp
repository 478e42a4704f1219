// Measures the real window, which needs a display. The exit status is 1 if a figure misses its limit.
#include "../WindowDriver.h"
#include "Gauges.h"
#include "Parts.h"
#include "lockscope/base/text/Units.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QTemporaryDir>

using namespace lockscope;
using namespace lockscope::testing;

int main(int argc, char** argv)
{
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.path().toUtf8());
    qputenv("XDG_DATA_HOME", home.path().toUtf8());
    const QApplication application(argc, argv);

    // Churn comes before the parts that need much memory, in whose freed pages a leak could hide.
    const QList<std::pair<QString, bool (*)(const Sizes&)>> parts = {
        {"start", measureStart},     {"idle", measureIdling},           {"first", measureFirstLocks},
        {"churn", measureChurn},     {"waiters", measureManyWaiters},   {"table", measureLongTable},
        {"load", measureUnderLoad},  {"awkward", measureAwkwardInputs}, {"watching", measureWatching},
        {"scrape", measureScraping}, {"recording", measureRecording}};

    const QString allParts = "start,idle,first,churn,waiters,table,load,awkward,watching,scrape,recording";

    QCommandLineParser options;
    options.addHelpOption();
    options.addOptions({{"parts", "Which to run (" + allParts + ").", "LIST", allParts},
                        {"keys", "Other keys on the server, for `first` (1000000).", "N", "1000000"},
                        {"locks", "Locks in the table, for `table` and `scrape` (100000).", "N", "100000"},
                        {"phase", "The length of each phase of `table`, `load` and `awkward` (8s).", "D", "8s"},
                        {"idle", "The length of each case of `idle` (30s).", "D", "30s"},
                        {"run", "The length of the run that `awkward` saves and opens (1m).", "D", "1m"},
                        {"recorded", "The length of the recording of `recording` (24h).", "D", "24h"},
                        {"watch", "The length of `watching` (1h).", "D", "1h"},
                        {"churn", "The length of `churn` (20m).", "D", "20m"}});
    options.process(application);

    const auto chosen = options.value("parts").split(u',');
    const auto isChosen = [&chosen](const auto& part) { return chosen.contains(part.first); };
    const Sizes sizes{.keys = options.value("keys").toInt(),
                      .locks = options.value("locks").toInt(),
                      .phase = parseDuration(options.value("phase")).value_or(0s),
                      .churn = parseDuration(options.value("churn")).value_or(0s),
                      .idle = parseDuration(options.value("idle")).value_or(0s),
                      .run = parseDuration(options.value("run")).value_or(0s),
                      .recorded = parseDuration(options.value("recorded")).value_or(0s),
                      .watch = parseDuration(options.value("watch")).value_or(0s)};
    if (sizes.keys < 1 || sizes.locks < 4 || sizes.phase <= 0s || sizes.churn <= 0s || sizes.idle <= 0s
        || sizes.run <= 0s || sizes.recorded < 10s || sizes.watch <= 0s
        || std::ranges::count_if(parts, isChosen) != chosen.size())
        options.showHelp(2);

    bool isWithinLimits = true;
    for (const auto& part : parts) {
        if (!isChosen(part))
            continue;
        isWithinLimits = part.second(sizes) && isWithinLimits;
        QFile::remove(settingsPath());
        print({});
    }
    return isWithinLimits ? 0 : 1;
}
