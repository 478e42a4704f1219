// How `release` ends one hold, removes one waiter, gives a permit back or wakes a free lock's waiters.

#include "cli/LockText.h"
#include "cli/Observation.h"
#include "cli/Releasing.h"
#include "cli/Typing.h"
#include "lockscope/base/Escaping.h"
#include "lockscope/inspect/Json.h"
#include "lockscope/inspect/ReleaseWarnings.h"
#include "lockscope/inspect/ReleaseWatch.h"
#include "lockscope/inspect/formats/Framing.h"

namespace lockscope::cli {

namespace {

using LoggedAttempt = Result<inspect::AuditEntry>;

Task<LoggedAttempt> releaseUnasked(Context context, const redis::Server& server, inspect::ReleaseRequest request)
{
    request.confirmsGuess = true;
    if (request.target == inspect::ReleaseTarget::Holder) {
        request.beforeSending = [&console = context.console](const inspect::LockState& state) {
            console.say(releaseWarnings(inspect::TrackedLock{.history = inspect::LockHistory(state)}).join('\n'));
        };
    }
    if (request.target == inspect::ReleaseTarget::Permit)
        request.beforeSending = [&console = context.console](const auto&) { console.say(inspect::permitWarning()); };
    return inspect::forceRelease(context.clock, {.server = server}, std::move(request));
}

/// A guess takes its name for an answer, so that habit cannot confirm it.
Task<bool> confirmRelease(Context context, const inspect::ReleaseWatch* watch, QByteArray owner)
{
    const auto name = inspect::readable(watch->lock().state().name);
    const bool isGuess = watch->lock().state().isGuess;
    auto question = isGuess ? Tr::tr("To release it, type its name:")
                            : Tr::tr("Release the hold of %1?").arg(inspect::readableOwner(owner));
    if (watch->lock().state().kind == inspect::Kind::Semaphore)
        question = Tr::tr("Give one permit back?");
    QString lastRemark;
    const QObject asking;
    QObject::connect(watch, &inspect::ReleaseWatch::changed, &asking, [&] {
        if (const auto remark = watch->remark(owner); std::exchange(lastRemark, remark) != remark && !remark.isEmpty())
            context.console.ask('\n' + remark + '\n' + (isGuess ? question + ' ' : yesOrNo(question)));
    });
    if (!isGuess)
        co_return co_await typedYes(context, question);

    context.console.ask(question + ' ');
    const auto answer = co_await typedLine(context);
    co_return !answer.isEmpty() && QString::fromUtf8(answer).trimmed() == name.trimmed();
}

Task<LoggedAttempt> releaseShownHold(Context context, redis::ClientOptions connection, inspect::TrackedLock lock,
                                     LockOrder order)
{
    auto& request = order.request;
    const auto& state = lock.state();
    const auto holds = state.holdsNamed(request.owner, request.mode);
    const bool isPermit = request.target == inspect::ReleaseTarget::Permit;
    if (isPermit ? state.kind != inspect::Kind::Semaphore : holds.isEmpty() || !state.offersRelease()) {
        // It is refused and logged like any other attempt: no hold can meet an empty guard.
        request.name = state.name;
        request.ifHolds = holds;
        request.ifFreePermits = std::numeric_limits<qint64>::min();
        co_return co_await inspect::forceRelease(context.clock, connection, request);
    }

    const auto owner = holds.value(0).owner;
    const auto mode = holds.size() == 1 ? std::optional(holds.front().mode) : request.mode;
    inspect::ReleaseWatch watch(connection.server, lock);
    context.console.say(isPermit ? inspect::permitWarning() : releaseWarnings(lock).join('\n'));
    bool isAgreed = order.isConfirmed;
    if (!isAgreed)
        isAgreed = co_await confirmRelease(context, &watch, owner);
    if (!isAgreed)
        co_return calledOff();

    const Promise<LoggedAttempt> attempt(context.clock);
    QObject::connect(&watch, &inspect::ReleaseWatch::finished, &watch,
                     [&](const LoggedAttempt& made) { attempt.fulfil(made); });
    watch.confirmGuess();
    if (isPermit)
        watch.returnPermit(request.reason);
    else
        watch.release(owner, mode, request.reason, request.ifExpiresAtMs);
    co_return co_await attempt.future();
}

Task<LoggedAttempt> showThenRelease(Context context, inspect::SurveyRequest look, LockOrder order)
{
    const auto& request = order.request;
    const auto found = co_await surveyLock(context, look, request.name);
    if (!found)
        co_return fail(found.error());

    const auto& lock = **found;
    const redis::ClientOptions connection{.server = look.options.server};
    context.console.say(lockDetails(lock, connection.server) + '\n');
    if (request.target == inspect::ReleaseTarget::Holder || request.target == inspect::ReleaseTarget::Permit)
        co_return co_await releaseShownHold(context, connection, lock, order);

    auto question = Tr::tr("Wake its waiters?");
    if (request.target == inspect::ReleaseTarget::Waiter) {
        context.console.say(waiterWarning(lock.state(), request.owner));
        question = Tr::tr("Remove %1 from the queue?").arg(escaped(request.owner));
    }
    bool isAgreed = order.isConfirmed;
    if (!isAgreed)
        isAgreed = co_await typedYes(context, question);
    if (!isAgreed)
        co_return calledOff();
    co_return co_await inspect::forceRelease(context.clock, connection, request);
}

} // namespace

Task<Ending> releaseOneLock(Context context, inspect::SurveyRequest look, LockOrder order)
{
    order.request.formats = look.options.formats;
    order.request.stop = context.stop;
    // More often than a lock's value, it is a variable that was not set.
    if (const auto& request = order.request;
        request.target == inspect::ReleaseTarget::Holder && request.owner.trimmed().isEmpty()) {
        const inspect::SurveyRequest glance{.options = look.options};
        const auto found = co_await surveyLock(context, glance, request.name);
        if (!found || (*found)->state().holdsNamed(request.owner).isEmpty())
            co_return fail(ErrorCode::InvalidInput, Tr::tr("%1 is empty. Give it as show prints it.").arg("--owner"));
    }
    auto pending = order.isConfirmed && look.observe == 0s ? releaseUnasked(context, look.options.server, order.request)
                                                           : showThenRelease(context, look, order);
    const auto attempt = co_await pending;
    if (!attempt)
        co_return fail(attempt.error());

    const auto status = statusAfter(attempt->outcome);
    const auto line = Tr::tr("%1: %2").arg(attempt->server, attempt->message);
    if (order.wantsJson)
        context.console.printJson(toJson(*attempt));
    if (attempt->outcome == inspect::ReleaseOutcome::Failed && context.stop.stop_requested())
        co_return fail(ErrorCode::Cancelled, line);
    if (status != ExitStatus::Done)
        context.console.say(line);
    else if (!order.wantsJson)
        context.console.print(line);
    co_return status;
}

} // namespace lockscope::cli
