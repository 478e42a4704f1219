// Times the command line on awkward inputs, at a usual size and at ten times that. See docs/performance.md.

#include "bench/features/Subjects.h"

#include <QCommandLineParser>
#include <QTemporaryDir>
#include <QTextStream>

using namespace lockscope::bench;

namespace {

struct Subject {
    const char* id;
    const char* title;
    void (*time)(Sheet& sheet, int scale);
};

constexpr auto subjects = std::to_array<Subject>({
    {"names", "3,000 locks with long, binary and Chinese names", timeOddNames},
    {"readers", "One lock with 10,000 readers", timeManyReaders},
    {"waiters", "5,000 locks that all have waiters", timeManyWaiters},
    {"multilock", "A MultiLock of 10", timeWideMultiLocks},
    {"distant", "1,000 locks on a server 50 ms away", timeDistantServer},
    {"cluster", "10,000 locks on a cluster of three", timeCluster},
    {"history", "An hour's history, of 36,000 events", timeHistory},
    {"runs", "A saved run of 6 s", timeSavedRuns},
});

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.path().toUtf8());
    qputenv("XDG_DATA_HOME", home.path().toUtf8());

    QStringList ids;
    for (const auto& subject : subjects)
        ids << subject.id;
    QCommandLineParser parser;
    parser.setApplicationDescription("Times the command line on awkward inputs. The full run takes three minutes.");
    parser.addHelpOption();
    parser.addPositionalArgument("subject", "Any of: " + ids.join(", ") + ". All by default.", "[subject...]");
    parser.process(application);
    const auto chosen = parser.positionalArguments().isEmpty() ? ids : parser.positionalArguments();
    if (!std::ranges::all_of(chosen, [&ids](const QString& id) { return ids.contains(id); }))
        parser.showHelp(2);

    for (const auto& subject : subjects) {
        if (!chosen.contains(subject.id))
            continue;
        Sheet sheet;
        subject.time(sheet, 1);
        subject.time(sheet, 10);
        QTextStream(stdout) << "### " << subject.title << "\n\n" << sheet.markdown() << '\n';
    }
    return 0;
}
