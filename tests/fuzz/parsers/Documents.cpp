#include "fuzz/parsers/Parsers.h"
#include "fuzz/parsers/Promises.h"
#include "lockscope/connections/ConfigFile.h"
#include "lockscope/inspect/export/IncidentNote.h"
#include "lockscope/inspect/export/LockColumns.h"
#include "lockscope/inspect/formats/RuleFile.h"
#include "lockscope/inspect/recording/Records.h"
#include "lockscope/inspect/text/Text.h"
#include "lockscope/load/result/RunResult.h"
#include "lockscope/load/scenario/ScenarioFile.h"
#include "lockscope/report/Export.h"
#include "lockscope/report/formats/Formats.h"
#include "lockscope/report/json/ResultJson.h"
#include "lockscope/report/trace/TraceScenario.h"
#include "lockscope/trace/LogTrace.h"
#include "lockscope/trace/ThreadDump.h"
#include "support/Scratch.h"

#include <QBuffer>
#include <QXmlStreamReader>

namespace lockscope::fuzz {

namespace {

QString fileWith(const QByteArray& contents, const QString& name)
{
    static const QTemporaryDir folder;
    return testing::putFile(folder.filePath(name), contents);
}

void tryImport(const QString& path)
{
    for (const auto& profile : QStringList(QString()) + connections::springProfilesOf(path).mid(0, 3)) {
        const auto imported = connections::importConfig(path, profile);
        if (!isAccepted(imported))
            continue;
        // It is saved as its URL.
        const auto saved = redis::Server::fromUrl(imported->server.urlWithPassword());
        REQUIRE(saved && saved->password == imported->server.password && saved->database == imported->server.database);
        REQUIRE(isPrintable(imported->server.label() + imported->advice().join(u' ')));
    }
}

void requireReadsBack(const load::Scenario& scenario)
{
    REQUIRE(load::parseScenario(load::scenarioText(scenario)) == scenario);
}

bool isXml(const QByteArray& text)
{
    QXmlStreamReader reader(text);
    while (!reader.atEnd())
        reader.readNext();
    return !reader.hasError();
}

} // namespace

void tryYaml(const QByteArray& input)
{
    tryImport(fileWith(input, "application.yml"));
}

void tryProperties(const QByteArray& input)
{
    tryImport(fileWith(input, "application.properties"));
}

void tryRules(const QByteArray& input)
{
    const auto path = fileWith(input, "lock-rules.toml");
    const auto table = inspect::RuleTable::load(path);
    if (!isAccepted(table))
        return;
    if (const auto match = table->match("job:lock", inspect::LockType::String, {"host:1"}, true))
        REQUIRE(isPrintable(match->library->name + match->library->warning));

    // An edit changes one rule, or nothing.
    const auto count = table->rules().list.size();
    const auto added = inspect::addRule({.glob = "a name that no corpus has"}, path);
    if (!isAccepted(added))
        return REQUIRE(testing::fileContents(path) == input);
    REQUIRE(added->rules().list.size() == count + 1);
    const auto removed = inspect::removeRule("a name that no corpus has", path);
    REQUIRE(removed && removed->rules().list.size() == count);
}

void tryScenario(const QByteArray& input)
{
    if (const auto scenario = load::parseScenario(input); isAccepted(scenario))
        requireReadsBack(*scenario);
}

void trySettings(const QByteArray& input)
{
    static const auto original = load::parseScenario("duration = '1s'\nseed = 1\n[[group]]\nlock = 'multi'\n"
                                                     "[[fault]]\nkind = 'crash'\nat = '0s'");
    const auto settings = QString::fromUtf8(input).split(u'\n', Qt::SkipEmptyParts);
    if (const auto changed = load::withOverrides(original.value(), settings); isAccepted(changed))
        requireReadsBack(*changed);
    const auto first = settings.value(0);
    if (const auto plan = load::planSweep(*original, first.section(u'=', 0, 0), first.section(u'=', 1));
        isAccepted(plan))
        REQUIRE(isPrintable(plan->key) && std::ranges::is_sorted(plan->steps, {}, &load::SweepStep::position));
}

void tryResult(const QByteArray& input)
{
    const auto outcome = report::openOutcome(fileWith(input, "result.json"));
    if (!isAccepted(outcome))
        return;
    REQUIRE(isPrintable(report::outcomeJson(*outcome)["summary"].toString()));
    const auto exportIt = [](const auto& result) {
        REQUIRE(!report::htmlOf(result).isEmpty() && !report::csvOf(result).isEmpty());
        REQUIRE(isXml(report::junitOf(result)));
    };
    std::visit(exportIt, *outcome);

    if (const auto* run = std::get_if<load::RunResult>(&*outcome)) {
        REQUIRE(report::readResult(report::fullResultJson(*run)).has_value());
        REQUIRE(!report::htmlOf(report::compare(*run, *run)).isEmpty());
        isAccepted(load::merge({*run}));
        if (run->trace)
            isAccepted(report::scenarioFromTrace(*run));
    }
}

void tryMonitorLog(const QByteArray& input)
{
    QBuffer log;
    log.setData(input);
    log.open(QIODevice::ReadOnly);
    const auto traced = trace::traceLogs({{"log", &log}}, {});
    if (!isAccepted(traced))
        return;
    const auto result = load::resultOfTrace(traced->measurements, traced->facts, "log");
    const auto saved = report::fullResultJson(result);
    REQUIRE(isPrintable(saved["summary"].toString()));
    // It takes many times as long as the rest.
    if (!result.trace->waits.empty() && result.leasesLost + result.waitCycles > 0)
        REQUIRE(isPrintable(QString::fromUtf8(report::htmlOf(result))));
    REQUIRE(report::readResult(saved).has_value());
    if (const auto scenario = report::scenarioFromTrace(result); isAccepted(scenario))
        requireReadsBack(*scenario);
}

void tryThreadDump(const QByteArray& input)
{
    if (const auto stack = trace::stackOf(QString::fromUtf8(input), "19"); isAccepted(stack))
        REQUIRE(!stack->lines.isEmpty() && isPrintable(stack->lines.join(u'\n')));
}

void tryRecord(const QByteArray& input)
{
    for (const auto& event : inspect::decodeEvents(input, 0).value_or(QList<inspect::ObservedEvent>()))
        REQUIRE(isPrintable(remarkOf(event)));
    auto record = inspect::decodeLock(input);
    if (!record)
        return;
    record->advance(1h);
    const inspect::TrackedLock lock{
        {record->state, record->facts, {}}, record->verdict, record->isHeldOnPurpose, record->blocksTooLong};
    REQUIRE(isPrintable(incidentNote(lock, {}) + nextStepFor(lock)) && !toJson(lock).isEmpty());
}

} // namespace lockscope::fuzz
