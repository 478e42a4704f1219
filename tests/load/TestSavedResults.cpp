#include "EventFeed.h"
#include "Runs.h"
#include "lockscope/base/Files.h"
#include "lockscope/load/result/RunResult.h"
#include "lockscope/report/json/ResultJson.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QStringEncoder>
#include <QTemporaryDir>

#include <rapidcheck.h>

#include <deque>

namespace lockscope::testing {

using namespace analysis;
using namespace load;

/// Results that are written, read back and merged.
class TestSavedResults : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    RunResult m_eventful;

    static QByteArray textOf(const QJsonObject& json) { return QJsonDocument(json).toJson(); }

    Result<RunResult> opened(const QByteArray& contents)
    {
        const auto path = m_folder.filePath("result.json");
        return replaceFile(path, contents).and_then([&] { return report::openResult(path); });
    }

    static Shard shardOf(int index, int count) { return {index, count, "nightly", 1'798'790'957'767}; }

    static RunResult idleShard(int index, int count, const QStringList& values = {})
    {
        return EventFeed(scenarioWith(values), shardOf(index, count)).result();
    }

    /// Replaces one value, somewhere in the tree.
    static QJsonValue spoiled(const QJsonValue& json)
    {
        if (auto object = json.toObject(); !object.isEmpty()) {
            const auto key = object.keys().at(*rc::gen::resize(100, rc::gen::inRange<qsizetype>(0, object.size())));
            object[key] = spoiled(object.value(key));
            return object;
        }
        if (auto array = json.toArray(); !array.isEmpty()) {
            array[0] = spoiled(array.at(0));
            return array;
        }
        const QJsonArray values{QJsonValue(), -1, 0.5, 1e9, 1e300, "text", true, QJsonArray(), QJsonObject()};
        return values.at(*rc::gen::resize(100, rc::gen::inRange<qsizetype>(0, values.size())));
    }

    /// Without the keys that `model` lacks.
    static QJsonValue cutDownTo(const QJsonValue& model, const QJsonValue& value)
    {
        if (model.isObject()) {
            QJsonObject kept;
            for (const auto& key : model.toObject().keys())
                kept.insert(key, cutDownTo(model[key], value[key]));
            return kept;
        }
        QJsonArray items;
        for (const auto& item : value.toArray())
            items << cutDownTo(model[items.size()], item);
        return value.isArray() ? items : value;
    }

private Q_SLOTS:
    void initTestCase()
    {
        const TestServer redis;
        const auto scenario = scenarioWith(
            {"name=Tür <b>", "warmup=100ms", "rtt=1ms", "keys=2", "group.0.lock=fenced", "group.0.rate=100",
             "group.0.clients=1", "group.0.watchdog=90ms", "acquire_p99=1ms"},
            "[[group]]\nlock = 'none'\nhold = '100ms'\n[[fault]]\nkind = 'pause'\nat = '100ms'\nfor = '200ms'");
        m_eventful = WatchedRun(scenario, redis).result();
        QVERIFY(!m_eventful.findings.empty() && !m_eventful.lanes.empty() && !m_eventful.hotKeys.empty());
    }

    void aResultIsReadBackWhole()
    {
        auto saved = m_eventful;
        saved.shard = shardOf(1, 3);
        saved.error = Error{ErrorCode::OutcomeUnknown, "No reply."};
        const auto read = opened(textOf(report::fullResultJson(saved)));
        VERIFY_OK(read);
        QCOMPARE(textOf(report::fullResultJson(*read)), textOf(report::fullResultJson(saved)));
        QVERIFY(*read == saved);
    }

    void aFileOfVersion3OpensWholeAndLosesNothingWhenWrittenAgain()
    {
        const auto path = QFINDTESTDATA("results/version-3.json");
        const auto result = report::openResult(path);
        VERIFY_OK(result);
        QCOMPARE(result->scenario.groups.at(0).name, "orders");
        QCOMPARE(result->elapsed, 700ms);
        QVERIFY(result->violations == 2 && result->groups.at(0).leasesLost == 1 && !result->passed);
        auto original = report::openResultFile(path).value();
        QVERIFY(load::parseScenario(original.take("scenario").toString().toUtf8()).value() == result->scenario);
        original.remove("summary");
        QCOMPARE(textOf(cutDownTo(original, report::fullResultJson(*result)).toObject()), textOf(original));
    }

    void aFileThatWindowsSavedOpensAlike()
    {
        const auto text = textOf(report::fullResultJson(m_eventful)).replace("\n", "\r\n");
        QStringEncoder utf16(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom);
        QVERIFY(opened("\xEF\xBB\xBF" + text).value() == m_eventful);
        QVERIFY(opened(utf16(QString::fromUtf8(text))).value() == m_eventful);
    }

    void aBadFileIsRefusedWithItsCause_data()
    {
        QTest::addColumn<QByteArray>("contents");
        QTest::addColumn<QString>("cause");
        const auto whole = report::fullResultJson(m_eventful);
        const auto with = [&](const char* key, const QJsonValue& value) {
            auto changed = whole;
            changed.insert(key, value);
            return textOf(changed);
        };
        const auto json = [](const char* text) { return QJsonDocument::fromJson(text).array().first().toObject(); };

        QTest::newRow("empty") << QByteArray() << "not a result";
        QTest::newRow("a scenario") << QByteArray("duration = '1s'") << "not a result";
        QTest::newRow("other JSON") << QByteArray(R"({"locks": []})") << "not the result of a load test";
        QTest::newRow("binary") << QByteArray("{\xFF\xFE") << "not UTF-8";
        QTest::newRow("cut short") << textOf(whole).left(2000) << "cut short";
        QTest::newRow("deep") << R"({"a":)" + QByteArray(100'000, '[') << "damaged";
        QTest::newRow("newer") << with("version", 4) << "newer lockscope";
        QTest::newRow("version 1") << with("version", 1) << "version 1 of the format, which lockscope no longer reads";
        QTest::newRow("version 2") << with("version", 2) << "version 2 of the format, which lockscope no longer reads";
        QTest::newRow("version as text") << with("version", "2") << "“version” must be";
        QTest::newRow("half a latency") << with("acquire_ms", json(R"([{"p50": 1, "p90": 1, "p99": 1, "max": null}])"))
                                        << "“acquire_ms.max”";
        QTest::newRow("figures only") << textOf(report::resultJson(m_eventful)) << "--out";
        QTest::newRow("missing") << with("timeouts", QJsonValue::Undefined) << "“timeouts” is missing";
        QTest::newRow("negative") << with("timeouts", -1) << "“timeouts” must be a whole number";
        QTest::newRow("bad scenario") << with("scenario", "duration = 'soon'") << "line 1";
        QTest::newRow("nested") << with("marks", QJsonArray{json(R"([{"kind": "flood"}])")}) << "“marks[0].kind”";
        QTest::newRow("stranger") << with(
            "marks", QJsonArray{json(R"([{"kind": "pause", "at_s": 0, "until_s": null, "who": [2, 0, 0]}])")})
                                  << "contender";
        QTest::newRow("histogram") << with("acquire_histogram",
                                           json(R"([{"bins": [5, 4], "counts": [1, 1], "max_ms": 1}])"))
                                   << "ascending";
        QTest::newRow("whitewashed") << with("passed", true) << "has a violation";
    }

    void aBadFileIsRefusedWithItsCause()
    {
        QFETCH(QByteArray, contents);
        QFETCH(QString, cause);
        const auto message = errorOf(opened(contents));
        QVERIFY2(message.contains(cause) && message.contains("result.json"), qPrintable(message));
    }

    void aHugeOrAbsentFileIsRefused()
    {
        QFile huge(m_folder.filePath("huge.json"));
        QVERIFY(huge.open(QIODevice::WriteOnly) && huge.resize(qint64{1} << 30));
        QVERIFY(errorOf(report::openResult(huge.fileName())).contains("larger than 256 MiB"));
        QVERIFY(errorOf(report::openResult(m_folder.filePath("absent"))).startsWith("Cannot read"));
    }

    void textFromAFileCannotSteerATerminal()
    {
        auto json = report::fullResultJson(m_eventful);
        json["server"] = "a\x1b[2J";
        QCOMPARE(report::readResult(json).value().server, "a\\x1b[2J");
    }

    void whatIsAcceptedCanBeWrittenAgain()
    {
        auto small = m_eventful;
        small.findings.resize(1);
        small.lanes.resize(1);
        const auto whole = report::fullResultJson(small);
        QVERIFY(rc::check([&] {
            if (const auto read = report::readResult(spoiled(whole).toObject()))
                RC_ASSERT(report::readResult(report::fullResultJson(*read)).has_value());
        }));
    }

    void mergedShardsAreWhatOneProcessWouldHaveCounted()
    {
        const auto scenario = scenarioWith({"duration=2s", "warmup=300ms", "keys=4"}, "[[group]]\nlock = 'read'");
        QVERIFY(rc::check([&](const std::vector<std::tuple<quint8, quint8, quint16, quint16>>& iterations) {
            const int count = *rc::gen::resize(100, rc::gen::inRange(1, 5));
            EventFeed whole(scenario);
            std::deque<EventFeed> parts;
            for (int index = 0; index < count; ++index)
                parts.emplace_back(scenario, shardOf(index, count));
            for (const auto& [client, lock, start, wait] : iterations) {
                const ContenderId who{client % 8 / 4, client % 4, 0};
                for (auto* run : {&whole, &parts[client % 8 % count]}) {
                    run->iteration(start * 30us, who, lock % 4, wait * 3us, 1ms);
                    run->add(start * 30us, {.kind = EventFeed::Event::Kind::Renewed, .who = who, .span = wait * 400us});
                }
            }

            std::vector<RunResult> shards;
            for (auto& part : parts)
                shards.insert(shards.begin(), report::readResult(report::fullResultJson(part.result())).value());
            const auto merged = merge(shards).value();
            const auto expected = whole.result();
            RC_ASSERT(bool(merged.waits == expected.waits && merged.acquire == expected.acquire));
            RC_ASSERT(bool(merged.renewalLateness == expected.renewalLateness));
            RC_ASSERT(bool(merged.groups == expected.groups));
            RC_ASSERT(bool(merged.timeline == expected.timeline));
            RC_ASSERT(bool(merged.hotKeys.size() == expected.hotKeys.size()));
            RC_ASSERT(std::ranges::is_permutation(merged.hotKeys, expected.hotKeys));
            RC_ASSERT(std::ranges::is_permutation(merged.lanes, expected.lanes));
        }));
    }

    void theWholeIsJudgedAnew()
    {
        const QStringList asked{"duration=1s", "min_throughput=2"};
        const auto shard = [&](int index) {
            EventFeed run(scenarioWith(asked), shardOf(index, 2));
            run.iteration(0s, {0, index}, 0, 1ms, 1ms);
            return run.result();
        };
        QVERIFY(merge({shard(0), shard(1)}).value().passed);
        QVERIFY(!merge({shard(0), idleShard(1, 2, asked)}).value().passed);

        auto violated = shard(1);
        violated.groups[0].violations = 1;
        QVERIFY(!merge({shard(0), violated}).value().passed);
        auto broken = shard(1);
        broken.error = Error{ErrorCode::Unreachable, "Gone."};
        QCOMPARE(errorOf(merge({shard(0), broken}).value()), "Shard 1: Gone.");
    }

    void shardsThatAreNotOneWholeRunAreRefused()
    {
        const auto first = idleShard(0, 2);
        const auto refusal = [&](const std::function<void(RunResult&)>& change) {
            auto second = idleShard(1, 2);
            change(second);
            return errorOf(merge({second, first}));
        };
        QCOMPARE(refusal([](RunResult&) {}), "");
        QVERIFY(refusal([](RunResult& it) { it.shard->index = 0; }).contains("Shard 0 is given more than once"));
        QVERIFY(refusal([](RunResult& it) { it.shard->count = 3; }).contains("the other of 3"));
        QVERIFY(refusal([](RunResult& it) { it.shard->runId = "daily"; }).contains("“daily”"));
        QVERIFY(refusal([](RunResult& it) { ++it.shard->startedAtMs; }).contains("did not start together"));
        QVERIFY(refusal([](RunResult& it) { it.scenario.seed = 2; }).contains("seeds"));
        QVERIFY(refusal([](RunResult& it) { it.scenario.rtt = 1ms; }).contains("scenarios"));
        QVERIFY(refusal([](RunResult& it) { it.shard.reset(); }).contains("whole run"));
        QVERIFY(errorOf(merge({first})).startsWith("Shard 1 of 2 is missing"));
        QVERIFY(errorOf(merge({idleShard(1, 4)})).startsWith("Shards 0, 2, 3 of 4 are missing"));
        QVERIFY(!merge({}));
    }
};

LOCKSCOPE_TEST(TestSavedResults)

} // namespace lockscope::testing

#include "TestSavedResults.moc"
