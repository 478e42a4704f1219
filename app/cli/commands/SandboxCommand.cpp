#include "cli/commands/Subcommands.h"
#include "common/Arguments.h"
#include "lockscope/load/run/SampleLocks.h"
#include "lockscope/sandbox/Deployment.h"

#include <QJsonArray>

namespace lockscope::cli {

namespace {

constexpr int mostReplicas = 3;

Result<int> replicaCountIn(const QByteArray& text)
{
    bool isNumber = false;
    if (const int count = text.toInt(&isNumber); isNumber && count >= 0 && count <= mostReplicas)
        return count;
    return fail(ErrorCode::InvalidInput, Tr::tr("Give a number from 0 to %1.").arg(mostReplicas));
}

class SandboxCommand : public Subcommand {
public:
    explicit SandboxCommand(CLI::App& program)
        : Subcommand(program, "sandbox", Tr::tr("Run a private server with live sample locks, and print its URL"))
    {
        app::addChoice(
            parser(), "--topology", m_options.kind, Deployment::kindNames,
            Tr::tr("single, sentinel (a primary, replicas and three sentinels) or cluster (three primaries)"));
        app::addValue(parser(), "--replicas", m_options.replicas, replicaCountIn,
                      Tr::tr("For each primary. Sentinels watch 2 and a cluster has none, unless this is given"))
            ->type_name("N");
        offerJson();
    }

    Task<Ending> run(Context context) override
    {
        if (m_options.replicas > 0 && m_options.kind == Deployment::Kind::Single)
            co_return fail(ErrorCode::InvalidInput, Tr::tr("--replicas needs --topology sentinel or cluster."));
        Deployment sandbox(m_options);
        if (const auto started = co_await sandbox.start(); !started)
            co_return fail(started.error());

        Ending ending = ExitStatus::Done;
        AsyncEvent over;
        const load::SampleLocks samples(sandbox.server());
        QObject::connect(&samples, &load::SampleLocks::populated, &samples,
                         [&] { announce(sandbox, context.console); });
        QObject::connect(&samples, &load::SampleLocks::failed, &samples, [&](const Error& error) {
            ending = fail(error);
            over.notify();
        });
        co_await over.wait(context.scheduler, never, context.stop);
        co_return ending;
    }

private:
    void announce(const Deployment& sandbox, Console& console) const
    {
        const auto url = sandbox.server().urlWithPassword();
        QJsonArray nodes;
        for (const auto& node : sandbox.nodes())
            nodes << QJsonObject{{"address", node->endpoint().label()}, {"process_id", node->processId()}};
        if (wantsJson())
            console.printJson({{"url", url}, {"process_id", sandbox.nodes().front()->processId()}, {"nodes", nodes}});
        else
            console.print(url);
        console.say(Tr::tr("The sandbox runs on %1 with sample locks, until Ctrl-C.").arg(sandbox.server().label()));
    }

    Deployment::Options m_options;
};

} // namespace

std::unique_ptr<Subcommand> makeSandbox(CLI::App& program)
{
    return std::make_unique<SandboxCommand>(program);
}

} // namespace lockscope::cli
