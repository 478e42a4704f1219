#include "simulation/workload/Run.h"
#include "support/Testing.h"

#include <csignal>
#include <iostream>
#include <set>
#include <span>

#include <unistd.h>

namespace lockscope::simulation {

namespace {

/// Sanitizers and the lack of optimisation make a seed some thirty times slower.
constexpr uint64_t usualSeedCount = IS_OPTIMISED == 1 ? 10'000 : 1'000;

uint64_t setting(const char* name, uint64_t otherwise)
{
    return qEnvironmentVariableIsSet(name) ? qgetenv(name).toULongLong() : otherwise;
}

/// Names the seed that is running if the program aborts or crashes.
class CrashNote {
public:
    explicit CrashNote(uint64_t seed)
    {
        text = "Seed " + std::to_string(seed) + " crashed\n";
        for (auto& [number, action] : actions) {
            struct sigaction ours{};
            ours.sa_handler = handle;
            sigaction(number, &ours, &action);
        }
    }
    ~CrashNote() { restore(); }
    Q_DISABLE_COPY_MOVE(CrashNote)

private:
    static void restore()
    {
        for (const auto& [number, action] : actions)
            sigaction(number, &action, nullptr);
    }
    // Returning repeats the signal, for the handler that was there before.
    static void handle(int /*number*/)
    {
        std::ignore = write(STDERR_FILENO, text.data(), text.size());
        restore();
    }

    static inline std::string text;
    static inline std::array<std::pair<int, struct sigaction>, 2> actions{{{SIGABRT, {}}, {SIGSEGV, {}}}};
};

} // namespace

class TestSimulation : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void findsNoViolation();
    void replaysASeedExactly();
};

void TestSimulation::findsNoViolation()
{
    const bool traces = setting("SIMULATION_TRACE", 0) != 0;
    const auto examples = setting("SIMULATION_TALLY", 0);
    const auto first = setting("SIMULATION_SEED", 1);
    const auto count = setting("SIMULATION_SEEDS", traces ? 1 : usualSeedCount);

    std::map<std::string, std::vector<std::string>> found;
    uint64_t grants = 0;
    uint64_t failedSeeds = 0;
    for (auto seed = first; seed < first + count && (examples > 0 || found.empty()); ++seed) {
        const CrashNote note(seed);
        const auto result = runSeed(seed, traces ? Trace::Mode::Printed : Trace::Mode::Off);
        grants += static_cast<uint64_t>(result.grants);
        failedSeeds += result.violations.empty() ? 0 : 1;
        for (const auto& violation : result.violations)
            found[violation.name()].push_back("seed " + std::to_string(seed) + ' ' + violation.text);
    }
    for (const auto& [kind, seeds] : found) {
        std::cout << kind << ": " << seeds.size() << '\n';
        for (const auto& line : std::span(seeds).first(std::clamp<size_t>(examples, 1, seeds.size())))
            std::cout << "    " << line << '\n';
    }
    if (examples > 0)
        std::cout << failedSeeds << " of " << count << " seeds fail\n";
    std::cout << std::flush;
    QVERIFY2(found.empty(), "To see what happened, set SIMULATION_SEED to a seed above and SIMULATION_TRACE=1");
    // An engine that granted nothing would break no rule.
    QVERIFY(count < 100 || grants > count);
}

void TestSimulation::replaysASeedExactly()
{
    constexpr uint64_t count = usualSeedCount / 25;
    std::vector<size_t> hashes;
    hashes.reserve(count);
    for (uint64_t seed = 0; seed < count; ++seed)
        hashes.push_back(runSeed(seed, Trace::Mode::Hashed).traceHash);
    QCOMPARE(std::set(hashes.begin(), hashes.end()).size(), count);

    // Backwards, so that a run cannot depend on the one before it.
    for (auto seed = count; seed-- > 0;)
        QVERIFY2(runSeed(seed, Trace::Mode::Hashed).traceHash == hashes[seed],
                 qPrintable(QString("seed %1").arg(seed)));
}

LOCKSCOPE_TEST(TestSimulation)

} // namespace lockscope::simulation

#include "TestSimulation.moc"
