#include "lockscope/load/Run.h"

#include "lockscope/load/ScenarioRules.h"
#include "lockscope/load/engine/Conductor.h"

#include <QRandomGenerator>

namespace lockscope::load {

namespace {

QByteArray freshPrefix()
{
    return "lockscope:" + QByteArray::number(QRandomGenerator::system()->generate(), 16).rightJustified(8, '0') + ':';
}

} // namespace

struct Run::Machinery {
    RunResult blank;
    Target target;
    std::optional<engine::Arena> arena;
    /// Only ever touched on the thread.
    std::optional<engine::Conductor> conductor;
    WorkerThread thread{QStringLiteral("load conductor")};
};

Run::Run(Scenario scenario, Target target)
    : m_prefix(target.prefix.value_or(freshPrefix()))
    , m_machinery(std::make_unique<Machinery>())
{
    if (!scenario.seed)
        scenario.seed = QRandomGenerator::system()->bounded(1'000'000'000);
    m_machinery->blank = {.scenario = std::move(scenario),
                          .server = target.server ? target.server->label() : QString(),
                          .prefix = m_prefix};
    m_machinery->blank.topology = m_machinery->blank.scenario.topology;
    m_machinery->target = std::move(target);
}

Run::~Run()
{
    m_machinery->thread.call([this] { m_machinery->conductor.reset(); });
}

void Run::start()
{
    const auto announce = [this](const RunResult& result) {
        const auto signal = result.phase == RunResult::Phase::Finished ? &Run::finished : &Run::progressed;
        QMetaObject::invokeMethod(
            this, [this, signal, result] { Q_EMIT(this->*signal)(result); }, Qt::QueuedConnection);
    };

    auto& machinery = *m_machinery;
    Q_ASSERT(!machinery.arena);
    const auto& scenario = machinery.blank.scenario;
    auto allowed = validate(scenario);
    if (allowed && machinery.target.server && !machinery.target.isSandbox)
        allowed = validateOffSandbox(scenario);
    if (!allowed) {
        machinery.blank.phase = RunResult::Phase::Finished;
        machinery.blank.error = allowed.error();
        announce(machinery.blank);
        return;
    }

    machinery.arena.emplace(scenario, m_prefix);
    machinery.thread.post([&machinery, announce] {
        machinery.conductor.emplace(machinery.blank, machinery.target, *machinery.arena, announce);
    });
}

void Run::stop()
{
    if (m_machinery->arena)
        m_machinery->thread.post([this] { m_machinery->conductor->stop(); });
}

void Run::noteForcedRelease(const QByteArray& name)
{
    auto& arena = m_machinery->arena;
    if (const auto slot = arena ? arena->keys.slotOf(name) : std::nullopt) {
        arena->checker.noteForcedRelease(*slot);
        m_machinery->thread.post([this] { m_machinery->conductor->markForcedRelease(); });
    }
}

} // namespace lockscope::load
