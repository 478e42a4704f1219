#include "cli/commands/Subcommands.h"
#include "cli/output/ConsoleTable.h"
#include "lockscope/base/text/Escaping.h"
#include "lockscope/inspect/history/Nicknames.h"

namespace lockscope::cli {

namespace {

class NicknameCommand : public Subcommand {
public:
    explicit NicknameCommand(CLI::App& program)
        : Subcommand(program, "nickname", Tr::tr("Give a client a name of your own, or list those that have one"))
    {
        auto* client = app::addValue(parser(), "CLIENT", m_client, unescaped, Tr::tr("Its id, or one of its owners"));
        auto* nickname = app::addText(parser(), "NICKNAME", m_nickname, Tr::tr("Such as 'billing on host 3'"));
        app::addFlag(parser(), "--remove", m_remove, Tr::tr("Take its nickname away"))
            ->needs(client)
            ->excludes(nickname);
        offerJson();
    }

    Task<Ending> run(Context context) override
    {
        const auto nickname = m_nickname.value_or("");
        if (m_client && !m_remove && nickname.trimmed().isEmpty())
            co_return fail(ErrorCode::InvalidInput, Tr::tr("Give a nickname after the client's id, or --remove."));
        const inspect::NicknameFile file;
        const auto nicknames = m_client ? file.set(*m_client, nickname) : file.load();
        if (!nicknames)
            co_return fail(nicknames.error());

        QJsonObject clients;
        ConsoleTable table({{Tr::tr("CLIENT")}, {Tr::tr("NICKNAME")}});
        for (auto entry = nicknames->begin(); entry != nicknames->end(); ++entry) {
            clients.insert(escaped(entry.key()), *entry);
            table.addRow({escaped(entry.key()), *entry});
        }
        if (wantsJson())
            context.console.printJson({{"clients", clients}});
        else
            context.console.print(nicknames->isEmpty() ? Tr::tr("No client has a nickname.") : table.toText());
        co_return ExitStatus::Done;
    }

private:
    std::optional<QByteArray> m_client;
    std::optional<QString> m_nickname;
    bool m_remove = false;
};

} // namespace

std::unique_ptr<Subcommand> makeNickname(CLI::App& program)
{
    return std::make_unique<NicknameCommand>(program);
}

} // namespace lockscope::cli
