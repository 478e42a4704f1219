#include "Runs.h"
#include "lockscope/load/scenario/ScenarioFile.h"
#include "lockscope/load/scenario/ScenarioRules.h"

#include <QStringEncoder>
#include <QTemporaryDir>

#include <rapidcheck.h>

namespace lockscope::testing {

using namespace load;

namespace {

const QByteArray leastScenario = "duration = \"10s\"\n[[group]]\nlock = \"multi\"\n";

Duration anyDuration(int least = 0)
{
    return *rc::gen::element<Duration>(1us, 1ms, 1s, 1min) * *rc::gen::inRange(least, 700);
}

template <typename T>
std::optional<T> perhaps(T value)
{
    return *rc::gen::arbitrary<bool>() ? std::optional(value) : std::nullopt;
}

template <typename Enum, size_t Count>
Enum anyOf(const Names<Enum, Count>& names)
{
    return names.at(*rc::gen::inRange<size_t>(0, Count)).value;
}

QString anyText()
{
    QString text;
    const auto piece = rc::gen::element<std::string>("a", " ", "\"", "'", "\\", "#", "=", "7", "é", "锁", "🔒", "%1");
    for (const auto& part : *rc::gen::resize(12, rc::gen::container<std::vector<std::string>>(piece)))
        text += QString::fromStdString(part);
    return text;
}

Distribution anyDistribution()
{
    const auto low = anyDuration();
    return *rc::gen::element(Distribution{.value = low}, Distribution{Distribution::Shape::Exponential, low},
                             Distribution{Distribution::Shape::Uniform, low, low + anyDuration()},
                             Distribution{Distribution::Shape::LogNormal, 1ms + low / 10, 1s + low});
}

Thresholds anyThresholds()
{
    return {perhaps(anyDuration()),
            perhaps(anyDuration()),
            perhaps(anyDuration()),
            perhaps(anyDuration()),
            perhaps(0.5),
            perhaps(Allowance{0}),
            perhaps(Allowance{7}),
            perhaps(Allowance{0.25, true}),
            perhaps(Allowance{100, true}),
            perhaps(1s + anyDuration())};
}

LockUse anyLockUse(double fraction, Milliseconds term)
{
    return {.lock = anyOf(lockingNames),
            .member = anyOf(lockKindNames),
            .key = anyText() + '1',
            .keys = perhaps(*rc::gen::inRange(10, 1000)),
            .pick = *rc::gen::element(Pick{}, Pick{.shape = Pick::Shape::Zipf, .exponent = fraction},
                                      Pick{.shape = Pick::Shape::Hot, .hot = 3, .share = fraction}),
            .take = *rc::gen::inRange(2, 10),
            .leastTake = perhaps(1),
            .order = anyOf(orderNames),
            .hold = anyDistribution(),
            .lease = perhaps(*rc::gen::element(term, endlessLease)),
            .wait = perhaps(term - 30ms)};
}

Group anyGroup(const QString& name)
{
    const double fraction = *rc::gen::inRange(1, 1000) / 999.0;
    const Milliseconds term(*rc::gen::inRange(30, 100'000));
    Group group{anyLockUse(fraction, term), name};
    group.clients = *rc::gen::inRange(1, 20);
    group.threads = *rc::gen::inRange(1, 20);
    group.profile = anyOf(profileNames);
    group.thresholds = anyThresholds();
    group.think = anyDistribution();
    group.delay = anyDuration();
    group.iterations = perhaps(7);
    group.reenter = *rc::gen::inRange(0, 5);
    group.unlocks = perhaps(0);
    group.watchdog = term;
    group.rate = perhaps(fraction * 1e6);
    group.arrivals = anyOf(arrivalNames);
    if (group.wait)
        group.retry = perhaps(Retry{3, anyDistribution()});
    if (group.lock <= Locking::Multi && group.lease != endlessLease && *rc::gen::arbitrary<bool>()) {
        auto& inner = group.inner.emplace_back(anyLockUse(fraction, term));
        inner.lock = Locking::Multi;
        inner.key.prepend("inner");
        inner.lease = perhaps(term);
    }
    if (group.hasRecipe()) {
        group.reenter = 0;
        group.lease = perhaps(term);
    }
    for (int left = group.rate ? *rc::gen::inRange(0, 4) : 0; left > 0; --left)
        group.ramp.push_back({.to = fraction * left, .over = anyDuration()});
    if (!group.rate && *rc::gen::arbitrary<bool>()) {
        group.every = 1ms + anyDuration();
        group.skew = anyDistribution();
    }
    return group;
}

Fault anyFault(const Scenario& scenario)
{
    Fault fault{.kind = *rc::gen::distinctFrom(rc::gen::exec([] { return anyOf(faultNames); }), Fault::Kind::Failover),
                .at = scenario.duration / 2,
                .every = perhaps(1ms + anyDuration()),
                .group = scenario.groups.back().name,
                .after = perhaps(IterationStep::Worked)};
    if (keyMatters(fault, "for"))
        fault.lasting = perhaps(1ms + anyDuration());
    if (keyMatters(fault, "until") && fault.after)
        fault.until = perhaps(anyOf(stepNames));
    if (keyMatters(fault, "delay")) {
        fault.delay = perhaps<Duration>(20ms);
        fault.jitter = 1500us;
    }
    if (keyMatters(fault, "node"))
        fault.node = perhaps(4);
    return fault;
}

Scenario anyScenario()
{
    Scenario scenario{.name = anyText(),
                      .duration = 1ms + anyDuration(),
                      .warmup = anyDuration(),
                      .rtt = 1us * *rc::gen::inRange(0, 5000),
                      .seed = perhaps(*rc::gen::arbitrary<qint64>()),
                      .topology = SandboxTopology::RedLock,
                      .stock = perhaps(10),
                      .stall = perhaps(1ms + anyDuration()),
                      .thresholds = anyThresholds()};
    for (int left = *rc::gen::inRange(1, 4); left > 0; --left)
        scenario.groups.push_back(anyGroup(anyText() + QString::number(left)));
    scenario.groups.front().delay %= scenario.duration;
    if (*rc::gen::arbitrary<bool>())
        scenario.faults.push_back(anyFault(scenario));
    return scenario;
}

} // namespace

class TestScenarioFile : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void whatIsLeftOutHasItsDefault()
    {
        const auto spelledOut = parseScenario(R"(duration = "10s"
            warmup = "0s"
            rtt = "0ms"
            topology = "single"
            [[group]]
            lock = "multi"
            clients = 4
            threads = 4
            profile = "redisson"
            keys = 16
            pick = "uniform"
            take = 3
            order = "random"
            hold = "10ms"
            think = "0ms"
            watchdog = "30s")");
        VERIFY_OK(spelledOut);
        QVERIFY(*spelledOut == parseScenario(leastScenario).value());
    }

    void aSavedScenarioReadsBack()
    {
        QVERIFY(rc::check([] {
            const auto scenario = anyScenario();
            const auto read = parseScenario(scenarioText(scenario));
            RC_ASSERT(errorOf(read).toStdString() == "");
            RC_ASSERT(scenario.groups.size() == read->groups.size() && scenario == *read);
        }));
    }

    void aDamagedFileGivesAValidScenarioOrAMessage()
    {
        QVERIFY(rc::check([] {
            auto text = QString::fromUtf8(scenarioText(anyScenario()));
            for (int left = *rc::gen::inRange(1, 4); left > 0; --left) {
                const auto at = *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<qsizetype>(0, text.size()));
                text[at] = QLatin1Char(*rc::gen::elementOf(std::string("[]{}=\"'.,-09x\n\x1b")));
            }
            const auto read = parseScenario(text.toUtf8());
            const bool isValidOrPlaced = read ? problemsOf(*read).empty() : errorOf(read).startsWith("line ");
            RC_ASSERT(isValidOrPlaced);
            RC_ASSERT(!errorOf(read).contains('\x1b'));
        }));
    }

    void aMistakeNamesItsLine_data()
    {
        QTest::addColumn<QByteArray>("more");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* more, const char* message) {
            QTest::newRow(QByteArray(more).simplified().constData()) << QByteArray(more) << message;
        };
        row("thraeds = 4", "line 4: Unknown key “thraeds”");
        row("threads = 0", "line 4: “threads” must be from 1 to 200,000");
        row("threads = 4.5", "line 4: threads: Write a whole number");
        row("threads = 99999999999", "line 4: threads: 99999999999 is out of range");
        row("clients = 2000\nthreads = 200000", "line 5: “threads” add up to 400,000,000");
        row("threads = '4'", "line 4: threads: Write a whole number, without quotes");
        row("threads = 'many'", "line 4: threads: Write a whole number, such as");
        row("hold = 10", "line 4: hold: Write a number and a unit, such as");
        row("delay = '1h'", "line 4: With this “delay”, no lock is asked for");
        row("rate = 0\nramp = { to = 0, over = '1s' }", "line 4: With this “rate”, no lock is asked for");
        row("hold = '1,5s'", "line 4: hold: “1,5s” is not a duration");
        row("hold = { normal = '1s' }", "line 4: hold: Write");
        row("hold = { uniform = ['2s', '1s'] }", "line 4: “hold” must be from 2s");
        row("lease = '1.5ms'", "line 4: lease: Redis counts this in whole milliseconds");
        row("keys = 2", "line 2: “take” is 3, but “keys” gives only 2");
        row("key = 'cart'", "line 4: “key” must end in a number");
        row("key = '{a}1'", "line 4: “key” must be a name without braces");
        row("pick = { hot = 16, share = 0.5 }", "line 4: “hot” must be");
        row("rate = nan", "line 4: rate: Write a number");
        row(R"(name = "\u001b")", "line 4: “name” must be one line");
        row("hold = ", "line 4: ");
        row("[[group]]\nlock = 'redlock'", "line 5: A RedLock needs five servers");
        row("[[group]]\nlock = 'semaphore'", "line 5: lock: “semaphore” is not supported");
        row("[[group]]\nkeys = 4", "line 4: “lock” is missing");
        row("[[fault]]\nkind = 'pause'\nat = '10s'", "line 6: “at” must be before the run ends");
        row("[[fault]]\nkind = 'pause'\nat = '1s'\ngroup = 'x'", "line 7: “group” is not the name of any group");
        row("[[fault]]\nkind = 'pause'\nafter = 'lunch'", "line 6: after: “lunch” is not supported");
        row("[[fault]]\nkind = 'pause'", "line 4: “at” is missing");
        row("[[fault]]\nkind = 'pause'\nat = 0\njitter = '1ms'", "line 7: A fault of the kind “pause” has no “jitter”");
        row("[[fault]]\nkind = 'delay'\nat = 0", "line 5: A fault of the kind “delay” needs");
        row("[[fault]]\nkind = 'forget'\nafter = 'released'", "line 6: It is too late");
        row("[[fault]]\nkind = 'failover'\nat = 0", "line 5: A failover needs replicas");
        row("[[fault]]\nkind = 'stop'\nat = 0\nnode = 1", "line 7: “node” must be from 0 to 0");
        row("ramp = { to = 5, over = '1s' }", "line 4: “ramp” needs a “rate”");
        row("rate = 1\nramp = [{ to = 5, ovre = '1s' }]", "line 5: ramp: Write");
        row("rate = 1\nramp = { to = -5, over = '1s' }", "line 5: In “ramp”, “to” must be");
        row("rate = 0", "line 4: “rate” must be from 0.001");
        row("rate = 1\nevery = '1s'", "line 5: A group has either");
        row("skew = '1ms'", "line 4: “skew” needs “every”");
        row("hold = { median = '5ms', p99 = '1ms' }", "line 4: In “hold”, “median” must be");
        row("[thresholds]\nacquire_p95 = '1s'", "line 5: Unknown key “acquire_p95”");
    }

    void aMistakeNamesItsLine()
    {
        QFETCH(QByteArray, more);
        QFETCH(QString, message);
        const auto read = parseScenario(leastScenario + more);
        QCOMPARE(codeOf(read), ErrorCode::InvalidInput);
        QVERIFY2(errorOf(read).contains(message), qPrintable(errorOf(read)));
    }

    void refusesWhatItCannotRead()
    {
        QVERIFY(errorOf(parseScenario("")).contains("“duration” is missing"));
        QVERIFY(errorOf(parseScenario("duration = '1s'")).contains("[[group]]"));
        QVERIFY(errorOf(parseScenario("duration = '1s'\n[group]\nlock = 'fair'")).contains("line 2: Start each group"));
        QVERIFY(errorOf(parseScenario("topology = 'ring'\n" + leastScenario)).contains("“ring” is not supported"));
        QCOMPARE(errorOf(parseScenario("version = 2\nnew = 1")),
                 "line 1: This lockscope reads scenarios of version 1 only.");
        QVERIFY(errorOf(parseScenario("name = 'caf\xe9'\n" + leastScenario)).contains("UTF-8"));
        QVERIFY(errorOf(parseScenario(QByteArray(limits::fileSize + 1, '#'))).contains("64 KiB"));
        QVERIFY(errorOf(parseScenario(QByteArray("a.").repeated(4000) + "a = 1")).contains("line 1"));
        QVERIFY(errorOf(parseScenario(QByteArray("a.").repeated(32'000) + "a = 1")).contains("4,000 dots"));
    }

    void readsFilesAsWindowsSavesThem()
    {
        const auto text = QString::fromUtf8(leastScenario).replace("\n", "\r\n");
        for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE}) {
            const auto read = parseScenario(QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(text));
            VERIFY_OK(read);
            QVERIFY(*read == parseScenario(leastScenario).value());
        }
    }

    void overridesReachEveryTable()
    {
        const auto read =
            builtInScenario("multilock", {"duration=1.5 s", "name=2024", "clients=2", "group.0.threads=7", "keys=own",
                                          "group.report.hold={ exponential = '5ms' }", "thresholds.max_errors=0"});
        VERIFY_OK(read);
        QCOMPARE(read->duration, 1500ms);
        QCOMPARE(read->name, "2024");
        QCOMPARE(read->contenders(), 2 * 7 + 2);
        QVERIFY(!read->groups[0].keys && !read->groups[1].keys);
        QVERIFY(read->groups[1].hold == (Distribution{Distribution::Shape::Exponential, 5ms}));
        QCOMPARE(read->thresholds.maxErrors, Allowance());

        for (const QString wrong : {"hold", "hold=", "hlod=1s", "group.2.hold=1s", "take=0", "threads=many"})
            QVERIFY2(errorOf(builtInScenario("multilock", {wrong})).contains("--set " + wrong + ": "),
                     qPrintable(wrong));
    }

    void aFormEditsValuesAsText()
    {
        Group group{{.wait = 3s}, "a \"b\""};
        VERIFY_OK(setValue(group, "pick", "{zipf=1.5}"));
        QCOMPARE(valueOf(group, "pick"), "{ zipf = 1.5 }");
        QCOMPARE(valueOf(group, "wait"), "3s");
        VERIFY_OK(setValue(group, "wait", " "));
        QVERIFY(!setValue(group, "pick", "{ zipf = 'steep' }"));
        QVERIFY(group == (Group{{.pick = {.shape = Pick::Shape::Zipf, .exponent = 1.5}}, "a \"b\""}));
    }

    void aFormChangesOneValueOfAnyTableAndKeepsTheRest()
    {
        QVERIFY(rc::check([] {
            const auto before = anyScenario();
            auto after = before;
            RC_ASSERT(setValue(after, "stop_after", "7s").has_value());
            RC_ASSERT(setValue(after.thresholds, "max_errors", valueOf(before.thresholds, "max_errors")).has_value());
            RC_ASSERT(setValue(after.groups[0], "ramp", valueOf(before.groups[0], "ramp")).has_value());
            for (auto& fault : after.faults)
                RC_ASSERT(setValue(fault, "after", valueOf(fault, "after")).has_value());
            RC_ASSERT(after == withOverrides(before, {"stop_after=7s"}).value());
        }));
    }

    void anInvalidScenarioNeverReplacesAFile()
    {
        const QTemporaryDir folder;
        const auto path = folder.filePath("a.toml");
        const auto scenario = scenarioWith({});
        VERIFY_OK(saveScenario(scenario, path));
        QCOMPARE(codeOf(saveScenario({}, path)), ErrorCode::InvalidInput);
        QVERIFY(openScenario(path).value() == scenario);
        QCOMPARE(codeOf(saveScenario(scenario, folder.filePath("missing/a.toml"))), ErrorCode::Storage);
    }
};

LOCKSCOPE_TEST(TestScenarioFile)

} // namespace lockscope::testing

#include "TestScenarioFile.moc"
