// How `release` ends all the holds of one client.

#include "cli/LockText.h"
#include "cli/Releasing.h"
#include "cli/Typing.h"
#include "lockscope/base/Escaping.h"
#include "lockscope/base/Units.h"
#include "lockscope/inspect/ClientWatch.h"
#include "lockscope/inspect/Json.h"

namespace lockscope::cli {

namespace {

QString previewOf(const inspect::ClientReleasePlan& plan, const ClientOrder& order, const redis::Server& server)
{
    const auto client = escaped(order.client);
    if (plan.steps.isEmpty()) {
        const auto sentence = Tr::tr("The client %1 holds no lock on %2 that can be released with the others. Its id "
                                     "must be given in full, and without a thread.");
        return (QStringList(sentence.arg(client, server.label())) + plan.warnings()).join('\n');
    }
    std::vector<inspect::LockPointer> locks;
    for (const auto& step : plan.steps) {
        if (locks.empty() || locks.back() != step.lock)
            locks.push_back(step.lock);
    }
    const auto heading = Tr::tr("Locks that the client %1 holds on %2: %3");
    return heading.arg(client, server.label(), formatCount(std::ssize(locks))) + "\n\n" + lockTable(locks) + "\n\n"
         + plan.warnings().join('\n');
}

QJsonObject resultOf(const ClientOrder& order, const inspect::ClientReleasePlan& plan, const QJsonArray& attempts,
                     bool isComplete)
{
    QJsonArray leftOut;
    for (const auto& lock : plan.leftOut)
        leftOut << escaped(lock->state().name);
    return {{"client", escaped(order.client)}, {"entries", attempts}, {"left_out", leftOut}, {"complete", isComplete}};
}

} // namespace

Task<Ending> releaseAllOfClient(Context context, inspect::SurveyRequest scan, ClientOrder order)
{
    auto& console = context.console;
    const auto found = co_await inspect::survey(context.clock, scan, context.stop);
    // A preview must be whole, or the operator would take the client's other locks for gone.
    if (found.error)
        co_return fail(found.error->code, Tr::tr("Nothing was released. %1").arg(found.error->message));
    const redis::ClientOptions connection{.server = scan.options.server};
    const auto plan = inspect::planClientRelease(found.snapshot.locks, order.client);
    const auto watch = std::make_shared<inspect::ClientWatch>(connection.server, plan);
    console.say(previewOf(plan, order, connection.server));
    const auto hidden = found.snapshot.status.scan.unreadableKeys;
    if (hidden > 0)
        console.say(
            Tr::tr("It may hold more among the keys that this user may not read: %1.").arg(formatCount(hidden)));
    if (const auto skipped = found.snapshot.status.scan.skippedKeys; skipped > 0)
        console.say(Tr::tr("It may hold more among the keys that were skipped: %1.").arg(formatCount(skipped)));

    if (!plan.steps.isEmpty() && !order.isConfirmed) {
        if (!hasTerminalToAskOn())
            co_return noTerminalToAskOn();
        const bool isAgreed = co_await typedYes(context, Tr::tr("Release them all?"));
        if (!isAgreed)
            co_return calledOff();
    }

    auto status = plan.steps.isEmpty() ? ExitStatus::No : ExitStatus::Done;
    QJsonArray attempts;
    inspect::ClientReleaseRequest request{.plan = plan, .watch = watch, .reason = order.reason, .stop = context.stop};
    request.onAttempt = [&](const inspect::AuditEntry& attempt) {
        status = std::max(status, statusAfter(attempt.outcome));
        if (order.wantsJson)
            attempts << toJson(attempt);
        if (attempt.outcome != inspect::ReleaseOutcome::Released)
            console.say(attempt.message);
        else if (!order.wantsJson)
            console.print(attempt.message);
    };
    const auto outcome = co_await inspect::releaseClient(context.clock, connection, request);
    if (order.wantsJson)
        console.printJson(resultOf(order, plan, attempts, outcome && found.snapshot.status.seesAll()));
    co_return outcome.map([status] { return status; });
}

} // namespace lockscope::cli
