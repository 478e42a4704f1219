#include "lockscope/load/run/Run.h"

#include "lockscope/base/text/Language.h"
#include "lockscope/load/run/RunController.h"
#include "lockscope/load/scenario/ScenarioRules.h"

#include <QCryptographicHash>
#include <QRandomGenerator>
#include <QRegularExpression>
#include <QtEndian>

namespace lockscope::load {

namespace {

QByteArray prefixFor(const std::optional<Shard>& shard)
{
    if (shard)
        return "lockscope:" + shard->runId.toUtf8() + ':';
    return "lockscope:" + QByteArray::number(QRandomGenerator::system()->generate(), 16).rightJustified(8, '0') + ':';
}

qint64 seedFor(const std::optional<Shard>& shard)
{
    if (!shard)
        return QRandomGenerator::system()->bounded(Scenario::drawnSeeds);
    // Every shard must come to the same one.
    const auto digest = QCryptographicHash::hash(shard->runId.toUtf8(), QCryptographicHash::Sha256);
    return qFromBigEndian<quint32>(digest.constData()) % Scenario::drawnSeeds;
}

Result<> refusal(const QString& reason)
{
    return fail(ErrorCode::InvalidInput, reason);
}

Result<> validateHarmToNodes(const Target& target)
{
    if (target.shard)
        return refusal(Tr::tr("Shards share their server, so they cannot stop, restart or fail over its nodes."));
    if (target.server)
        return refusal(
            Tr::tr("A run stops, restarts or fails over only the nodes of a sandbox that it starts itself."));
    return {};
}

Result<> validateShard(const Shard& shard, const Scenario& scenario, const Target& target)
{
    static const QRegularExpression runId(R"(\A[A-Za-z0-9._-]{1,64}\z)");
    if (shard.count < 1 || shard.count > limits::shards)
        return refusal(Tr::tr("A run may have from 1 to %1 shards.").arg(limits::shards));
    if (shard.index < 0 || shard.index >= shard.count)
        return refusal(Tr::tr("Shards count from 0, so the last of %1 is %2.").arg(shard.count).arg(shard.count - 1));
    if (!shard.runId.contains(runId))
        return refusal(Tr::tr("A run id has from 1 to 64 letters, digits, dots, hyphens and underscores."));
    if (shard.count > scenario.clients()) {
        return refusal(Tr::tr("Each of the %1 shards needs a client, and the scenario has only %2.")
                           .arg(shard.count)
                           .arg(scenario.clients()));
    }
    if (!target.server)
        return refusal(Tr::tr("Shards meet on a server, so give each of them the same one."));
    if (std::ranges::any_of(scenario.groups, [](const Group& group) { return !group.follows.isEmpty(); }))
        return refusal(Tr::tr("Shards do not see each other's grants, so no group of theirs can have “follows”."));
    if (scenario.stall)
        return refusal(Tr::tr("Shards do not see each other's grants, so their scenario cannot have “stall”."));
    if (scenario.topology == SandboxTopology::RedLock)
        return refusal(Tr::tr("The redlock topology starts servers of its own, which shards cannot share."));
    return {};
}

} // namespace

Result<> validate(const Scenario& scenario, const Target& target)
{
    auto allowed = validate(scenario);
    if (allowed && target.shard)
        allowed = validateShard(*target.shard, scenario, target);
    if (allowed && scenario.harmsNodes())
        allowed = validateHarmToNodes(target);
    if (allowed && target.server && !target.isSandbox)
        allowed = validateOffSandbox(scenario);
    return allowed;
}

Result<> validate(const Fault& fault, const Scenario& scenario, const Target& target)
{
    auto allowed = fault.targetsNode() ? validateHarmToNodes(target) : Result<>();
    if (allowed && fault.kind == Fault::Kind::Failover && scenario.topology == SandboxTopology::Cluster
        && !scenario.has(Fault::Kind::Failover))
        return refusal(Tr::tr("A sandbox cluster has replicas only if its scenario has a failover."));
    return allowed.and_then([&] { return validate(fault, scenario); });
}

struct Run::RunInternals {
    RunResult blank;
    Target target;
    std::optional<engine::RunLocks> locks;
    /// Only ever touched on the thread.
    std::optional<engine::RunController> runController;
    WorkerThread thread{QStringLiteral("load controller")};
};

Run::Run(Scenario scenario, Target target)
    : m_prefix(target.prefix.value_or(prefixFor(target.shard)))
    , m_internals(std::make_unique<RunInternals>())
{
    if (!scenario.seed)
        scenario.seed = seedFor(target.shard);
    m_internals->blank = {.scenario = std::move(scenario),
                          .server = target.server ? target.server->label() : QString(),
                          .prefix = m_prefix};
    m_internals->blank.topology = m_internals->blank.scenario.topology;
    m_internals->blank.shard = target.shard;
    m_internals->target = std::move(target);
}

Run::~Run()
{
    m_internals->thread.call([this] { m_internals->runController.reset(); });
}

void Run::start()
{
    const auto announce = [this](const RunResult& result) {
        const auto signal = result.phase == RunPhase::Finished ? &Run::finished : &Run::progressed;
        QMetaObject::invokeMethod(
            this, [this, signal, result] { Q_EMIT(this->*signal)(result); }, Qt::QueuedConnection);
    };

    const auto announceClosing = [this] { QMetaObject::invokeMethod(this, &Run::closed, Qt::QueuedConnection); };

    auto& internals = *m_internals;
    Q_ASSERT(!internals.locks);
    const auto& scenario = internals.blank.scenario;
    if (const auto allowed = validate(scenario, internals.target); !allowed) {
        internals.blank.phase = RunPhase::Finished;
        internals.blank.error = allowed.error();
        announce(internals.blank);
        announceClosing();
        return;
    }

    internals.locks.emplace(scenario, m_prefix);
    if (internals.target.isTraced)
        internals.locks->eventBuffer.emplace();
    internals.thread.post([&internals, announce, announceClosing] {
        // The errors of a run become part of its result, which is saved.
        InEnglish::fromNowOn();
        internals.runController.emplace(internals.blank, internals.target, *internals.locks, announce, announceClosing);
    });
}

void Run::stop()
{
    if (m_internals->locks)
        m_internals->thread.post([this] { m_internals->runController->stop(); });
}

Result<> Run::inject(const Fault& fault)
{
    auto allowed = validate(fault, m_internals->blank.scenario, m_internals->target);
    if (allowed && m_internals->locks)
        m_internals->thread.post([this, fault] { m_internals->runController->inject(fault); });
    return allowed;
}

Trace Run::trace() const
{
    auto& locks = m_internals->locks;
    return locks && locks->eventBuffer ? locks->eventBuffer->trace() : Trace();
}

void Run::noteForcedRelease(const QByteArray& name)
{
    auto& locks = m_internals->locks;
    if (const auto lockId = locks ? locks->keys.idOf(name) : std::nullopt) {
        locks->checker.noteForcedRelease(*lockId);
        m_internals->thread.post([this] { m_internals->runController->markForcedRelease(); });
    }
}

} // namespace lockscope::load
