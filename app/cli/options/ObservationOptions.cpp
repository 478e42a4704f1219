#include "cli/options/ObservationOptions.h"

#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/model/Glob.h"
#include "lockscope/inspect/text/Text.h"

#include <QtMath>

namespace lockscope::cli {

namespace {

QString scanProgress(const QString& server, const inspect::ScanStatus& scan)
{
    const auto percent = QString::number(qFloor(scan.progress * 100));
    if (!scan.timeLeft)
        return Tr::tr("Scanning %1: %2 %").arg(server, percent);
    const auto left = std::chrono::ceil<std::chrono::seconds>(*scan.timeLeft);
    return Tr::tr("Scanning %1: %2 %, about %3 left").arg(server, percent, formatDuration(left));
}

} // namespace

ObservationOptions::ObservationOptions(CLI::App& parser)
    : m_server(parser)
{
    app::addDuration(parser, "--observe", m_observe,
                     Tr::tr("Watch this long before giving verdicts. 25s suits Redisson's default watchdog."));
    addLongHeld(parser, m_rules);
}

Task<Result<inspect::SurveyRequest>> ObservationOptions::request(Context context, redis::Access access)
{
    const auto formats = inspect::RuleTable::load();
    if (!formats)
        co_return fail(formats.error());
    const auto opened = co_await m_server.open(context, access);
    auto& console = context.console;
    co_return opened.map([&](const redis::Server& server) {
        inspect::SurveyRequest request{.options = {.server = server}, .observe = m_observe.value_or(0s)};
        request.options.formats = *formats;
        request.options.rules = m_rules;
        request.onProgress = [&console, label = server.label()](const inspect::Status& status, auto left) {
            if (status.error)
                console.showProgress(status.error->message);
            else if (left)
                console.showProgress(Tr::tr("Observing %1: %2 left").arg(label, formatDuration(*left)));
            else
                console.showProgress(scanProgress(label, status.scan));
        };
        return request;
    });
}

CLI::Option* addMatch(CLI::App& parser, QByteArray& glob)
{
    const auto read = [](const QByteArray& text) { return Result<QByteArray>(inspect::globFromText(text)); };
    return app::addValue(parser, "--match", glob, read, Tr::tr("Only names that match, such as 'orders:*'"))
        ->type_name("GLOB");
}

void addLongHeld(CLI::App& parser, inspect::VerdictRules& rules)
{
    const auto read = [](const QByteArray& text) { return parseDuration(QString::fromUtf8(text)); };
    app::addValue(parser, "--long-held", rules.longHeld, read,
                  Tr::tr("Call a lock long-held once it has been renewed for this long (10m)"))
        ->type_name("DURATION");
}

Task<Result<inspect::LockPointer>> surveyLock(Context context, inspect::SurveyRequest request, QByteArray name)
{
    request.options.discovery = inspect::DiscoveryScope::FocusOnly;
    request.focus = std::move(name);
    const auto found = co_await inspect::survey(context.scheduler, std::move(request), context.stop);
    if (found.error)
        co_return fail(*found.error);
    const auto& focus = found.snapshot.focus.value();
    if (focus.problem)
        co_return fail(*focus.problem);
    const auto& status = found.snapshot.status;
    if (status.nodes.isCutOff)
        co_return fail(status.gap().value());
    if (const auto refusal = status.nodes.writeRefusal())
        context.console.say(refusal->message);
    if (status.nodes.isReplica)
        context.console.say(limitationsOf(status).front());
    if (const auto hint = databaseHint(status.nodes); !focus.lock->history.lastHeldAt() && !hint.isEmpty())
        context.console.say(hint);
    co_return focus.lock;
}

} // namespace lockscope::cli
