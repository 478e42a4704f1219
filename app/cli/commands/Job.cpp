#include "cli/commands/Job.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/base/text/Units.h"

namespace lockscope::cli {

Job::Job(Context context, const LockClient& client, Lease lease, Options options)
    : m_context(std::move(context))
    , m_lease(std::move(lease))
    , m_options(std::move(options))
    , m_deadline(leaseEnd())
    , m_processes(m_context.scheduler)
{
    connect(&client, &LockClient::renewed, this, [this] {
        m_deadline = leaseEnd();
        m_processes.moveDeadline(m_deadline);
        m_renewalError.reset();
    });
    connect(&client, &LockClient::renewalFailed, this,
            [this](const QByteArray&, Owner, const Error& error) { m_renewalError = error; });

    // Ctrl-Z is dropped. Obeyed, it would stop the watchdog; passed on, it would stop workers that nobody continues.
    m_context.signalWatcher.watchSuspension();
    connect(&m_context.signalWatcher, &platform::SignalWatcher::received, this, [this](int number) {
        if (!platform::SignalWatcher::isSuspension(number))
            m_processes.signal(number);
    });
}

Task<Ending> Job::run()
{
    if (m_context.stop.stop_requested())
        co_return interrupted();
    // A renewal is due with two thirds of the lease left, so it may be late by a third and still be in time.
    const auto grace = std::min<Duration>(2s, m_options.leaseLength / 3);
    const auto started = m_processes.start({.command = m_options.command,
                                            .environment = environment(),
                                            .deadline = m_deadline,
                                            .grace = grace,
                                            .allowsDaemons = m_options.allowsDaemons});
    if (!started)
        co_return fail(started.error());

    auto outcome = co_await m_processes.finish(m_lease.lostToken());
    if (!outcome) {
        m_processes.stop();
        outcome = co_await m_processes.finish();
    }
    co_return endingFor(*outcome);
}

Duration Job::leaseEnd() const
{
    // In this order, so that a pause or a sleep between the readings can only bring the end forward.
    const auto start = platform::sinceBoot();
    const auto validUntil = m_lease.validUntil();
    return start + (validUntil - now());
}

std::vector<std::string> Job::environment() const
{
    auto entries = platform::currentEnvironment();
    const auto unset = [&](const std::string& name) {
        std::erase_if(entries, [&](const std::string& entry) { return entry.starts_with(name + '='); });
    };
    unset("QT_NO_GLIB");
    // Those of an outer exec are another lock's.
    unset("LOCKSCOPE_FENCING_TOKEN");
    unset("LOCKSCOPE_FENCING_TOKENS");
    if (const auto token = m_lease.token()) {
        entries.push_back("LOCKSCOPE_FENCING_TOKEN=" + std::to_string(*token));
        QByteArrayList tokens;
        for (const auto& member : m_lease.tokens())
            tokens << QByteArray::number(member.value);
        entries.push_back("LOCKSCOPE_FENCING_TOKENS=" + tokens.join(' ').toStdString());
    }
    return entries;
}

Ending Job::endingFor(platform::JobOutcome outcome) const
{
    using enum platform::JobOutcome::Kind;
    switch (outcome.kind) {
    case Exited:
        return static_cast<ExitStatus>(outcome.number);
    case Signalled:
        return statusAfterSignal(outcome.number);
    case CannotStart:
        return fail(
            ErrorCode::InvalidInput,
            Tr::tr("Cannot run “%1”: %2.").arg(escaped(m_options.command.front()), qt_error_string(outcome.number)));
    case TooLateToStart:
        return fail(ErrorCode::LeaseLost,
                    Tr::tr("The command was not run, since too little of the lease was left when it was granted."));
    case Stopped:
        return fail(ErrorCode::LeaseLost, Tr::tr("The command was stopped. %1").arg(causeOfStop()));
    case SupervisorDied:
        return fail(ErrorCode::LeaseLost, Tr::tr("The command was stopped. Its supervisor process was killed."));
    }
    Q_UNREACHABLE();
}

QString Job::causeOfStop() const
{
    const auto length = formatDuration(m_options.leaseLength);
    if (!m_options.isRenewed)
        return Tr::tr("Its fixed lease of %1 ran out.").arg(length);
    if (const auto loss = m_lease.lossCause())
        return loss->message;
    if (m_renewalError)
        return Tr::tr("The lease of %1 could not be renewed. %2").arg(length, m_renewalError->message);
    return Tr::tr("The lease of %1 was not renewed in time: the server did not answer, or this process was paused.")
        .arg(length);
}

} // namespace lockscope::cli
