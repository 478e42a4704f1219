#include "cli/commands/Releasing.h"

#include "cli/options/ObservationOptions.h"
#include "cli/output/LockText.h"
#include "cli/output/Prompts.h"
#include "lockscope/base/text/Escaping.h"
#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/export/Export.h"
#include "lockscope/inspect/model/Framing.h"
#include "lockscope/inspect/text/Text.h"

namespace lockscope::cli {

using inspect::ForcedRelease;
using inspect::ReleaseTarget;

namespace {

ExitStatus statusAfter(inspect::ReleaseOutcome outcome)
{
    using enum inspect::ReleaseOutcome;
    if (outcome == Released)
        return ExitStatus::Done;
    return outcome == Failed || outcome == Unknown ? ExitStatus::ServerTrouble : ExitStatus::No;
}

QString questionFor(const ForcedRelease& release)
{
    const auto& plan = release.plan();
    if (plan.client)
        return Tr::tr("Release them all?");
    const auto& owner = plan.steps.first().owner;
    switch (plan.target) {
    case ReleaseTarget::Holder:
        return Tr::tr("Release the hold of %1?").arg(inspect::readableOwner(owner));
    case ReleaseTarget::Waiter:
        return Tr::tr("Remove %1 from the queue?").arg(escaped(owner));
    case ReleaseTarget::WakeUp:
        return Tr::tr("Wake its waiters?");
    case ReleaseTarget::Permit:
        return Tr::tr("Give one permit back?");
    }
    Q_UNREACHABLE();
}

/// A guess takes its name for an answer, so that habit cannot confirm it.
Task<bool> askToRelease(Context context, const ForcedRelease* release)
{
    const auto& plan = release->plan();
    const bool isGuess = plan.target == ReleaseTarget::Holder && plan.steps.first().shown->state().isGuess;
    const auto question = isGuess ? Tr::tr("To release it, type its name:") : questionFor(*release);
    QString lastRemark;
    const QObject asking;
    QObject::connect(release, &ForcedRelease::changed, &asking, [&] {
        const auto remark = plan.client ? QString() : release->remark();
        if (std::exchange(lastRemark, remark) != remark && !remark.isEmpty())
            context.console.ask('\n' + remark + '\n' + (isGuess ? question + ' ' : yesOrNo(question)));
    });
    if (!isGuess)
        co_return co_await typedYes(context, question);

    context.console.ask(question + ' ');
    const auto answer = co_await typedLine(context);
    co_return !answer.isEmpty()
        && QString::fromUtf8(answer).trimmed() == inspect::readable(plan.steps.first().name).trimmed();
}

/// For a plan that was shown.
Task<Result<>> warnAndAsk(Context context, const ForcedRelease* release, bool isConfirmed)
{
    while (!release->isReady())
        co_await sleepFor(context.scheduler, 1ms);
    if (const auto warnings = release->warnings(); !warnings.isEmpty())
        context.console.say(warnings.join('\n'));
    if (isConfirmed || release->plan().steps.isEmpty())
        co_return Result<>();
    if (!hasTerminalToAskOn())
        co_return noTerminalToAskOn();
    const bool isAgreed = co_await askToRelease(context, release);
    if (isAgreed)
        co_return Result<>();
    co_return fail(ErrorCode::Cancelled, Tr::tr("Nothing was released."));
}

Task<std::optional<Error>> executeRelease(Context context, ForcedRelease* release, inspect::Confirmation confirmation)
{
    const Promise<std::optional<Error>> ending(context.scheduler);
    QObject::connect(release, &ForcedRelease::finished, [&](const auto& error) { ending.fulfil(error); });
    QObject::connect(release, &ForcedRelease::warned,
                     [&](const QStringList& warnings) { context.console.say(warnings.join('\n')); });
    const std::stop_callback<std::function<void()>> onStop(context.stop, [release] { release->stop(); });
    release->confirm(confirmation);
    co_return co_await ending.future();
}

Task<Result<inspect::ReleasePlan>> planForLock(Context context, inspect::SurveyRequest request, ReleaseOrder order)
{
    const auto& step = order.step;
    inspect::ReleasePlan plan{.target = order.target, .steps = {step}};
    // More often than a lock's value, it is a variable that was not set.
    const bool lacksOwner = order.target == ReleaseTarget::Holder && step.owner.trimmed().isEmpty();
    const bool isShown = !order.isConfirmed || request.observe > 0s;
    if (isShown || lacksOwner) {
        const auto found = co_await surveyLock(context, request, step.name);
        if (lacksOwner && (!found || (*found)->state().holdsNamed(step.owner).isEmpty()))
            co_return fail(ErrorCode::InvalidInput, Tr::tr("%1 is empty. Give it as show prints it.").arg("--owner"));
        if (!found)
            co_return fail(found.error());
        if (isShown) {
            context.console.say(lockDetails(**found, request.options.server) + '\n');
            plan = planRelease(*found, order.target, step.owner, step.mode);
        }
    }
    plan.formats = request.options.formats;
    co_return plan;
}

QString previewOf(const inspect::ReleasePlan& plan, const QString& client, const QString& server)
{
    if (plan.steps.isEmpty()) {
        return Tr::tr("The client %1 holds no lock on %2 that can be released with the others. Its id must be given "
                      "in full, and without a thread.")
            .arg(client, server);
    }
    std::vector<inspect::LockPointer> locks;
    for (const auto& step : plan.steps) {
        if (locks.empty() || locks.back() != step.shown)
            locks.push_back(step.shown);
    }
    const auto heading = Tr::tr("Locks that the client %1 holds on %2: %3");
    return heading.arg(client, server, formatCount(std::ssize(locks))) + "\n\n" + lockTable(locks) + '\n';
}

Task<Ending> confirmOne(Context context, ForcedRelease* release, ReleaseOrder order)
{
    const auto& plan = release->plan();
    // One that is ruled out is refused and logged like any other attempt.
    if (plan.steps.first().shown && !plan.isRuledOut()) {
        if (const auto agreed = co_await warnAndAsk(context, release, order.isConfirmed); !agreed)
            co_return fail(agreed.error());
    }
    inspect::AuditEntry attempt;
    QObject::connect(release, &ForcedRelease::attempted, [&](const inspect::AuditEntry& made) { attempt = made; });
    if (const auto error = co_await executeRelease(context, release, order.confirmation))
        co_return fail(*error);

    const auto status = statusAfter(attempt.outcome);
    const auto line = Tr::tr("%1: %2").arg(attempt.server, messageOf(attempt));
    if (order.wantsJson)
        context.console.printJson(toJson(attempt));
    if (attempt.outcome == inspect::ReleaseOutcome::Failed && context.stop.stop_requested())
        co_return fail(ErrorCode::Cancelled, line);
    if (status != ExitStatus::Done)
        context.console.say(line);
    else if (!order.wantsJson)
        context.console.print(line);
    co_return status;
}

Task<Ending> confirmAll(Context context, ForcedRelease* release, ReleaseOrder order)
{
    auto& console = context.console;
    const auto& plan = release->plan();
    const auto client = order.step.owner.trimmed();
    console.say(previewOf(plan, escaped(client), order.connection.server.label()));
    if (const auto agreed = co_await warnAndAsk(context, release, order.isConfirmed); !agreed)
        co_return fail(agreed.error());

    auto status = plan.steps.isEmpty() ? ExitStatus::No : ExitStatus::Done;
    QJsonArray attempts;
    QObject::connect(release, &ForcedRelease::attempted, [&](const inspect::AuditEntry& attempt) {
        status = std::max(status, statusAfter(attempt.outcome));
        if (order.wantsJson)
            attempts << toJson(attempt);
        if (attempt.outcome != inspect::ReleaseOutcome::Released)
            console.say(messageOf(attempt));
        else if (!order.wantsJson)
            console.print(messageOf(attempt));
    });
    const auto error = co_await executeRelease(context, release, order.confirmation);
    if (order.wantsJson) {
        QJsonArray leftOut;
        for (const auto& lock : plan.leftOut)
            leftOut << escaped(lock->state().name);
        console.printJson({{"client", escaped(client)},
                           {"entries", attempts},
                           {"left_out", leftOut},
                           {"complete", !error && plan.scan.seesAll()}});
    }
    if (error)
        co_return fail(*error);
    co_return status;
}

Task<Ending> carryOut(Context context, inspect::ReleasePlan plan, ReleaseOrder order)
{
    ForcedRelease release(order.connection, plan);
    auto confirming = plan.client ? confirmAll(context, &release, order) : confirmOne(context, &release, order);
    const auto ending = co_await confirming;
    co_await release.close();
    co_return ending;
}

} // namespace

Task<Ending> releaseOneLock(Context context, inspect::SurveyRequest look, ReleaseOrder order)
{
    const auto plan = co_await planForLock(context, look, order);
    if (!plan)
        co_return fail(plan.error());
    co_return co_await carryOut(context, *plan, order);
}

Task<Ending> releaseAllOfClient(Context context, inspect::SurveyRequest scan, ReleaseOrder order)
{
    const auto found = co_await inspect::survey(context.scheduler, scan, context.stop);
    const auto plan = inspect::planClientRelease(found.snapshot, order.step.owner.trimmed());
    if (const auto error = found.error ? found.error : plan.incompleteScan)
        co_return fail(error->code, Tr::tr("Nothing was released. %1").arg(error->message));
    co_return co_await carryOut(context, plan, order);
}

tl::unexpected<Error> noTerminalToAskOn()
{
    return fail(ErrorCode::InvalidInput, Tr::tr("There is no terminal to ask on. Add --yes to release."));
}

} // namespace lockscope::cli
