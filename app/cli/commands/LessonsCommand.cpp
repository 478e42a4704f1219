#include "cli/commands/Subcommands.h"
#include "cli/output/ConsoleTable.h"
#include "lockscope/lessons/Lesson.h"

#include <QJsonArray>

namespace lockscope::cli {

namespace {

QStringList otherVariantsOf(const lessons::Lesson& lesson)
{
    QStringList names;
    for (const auto& variant : lesson.variants.mid(1))
        names << variant.name;
    return names;
}

QJsonObject catalogueJson()
{
    QJsonArray all;
    for (const auto& lesson : lessons::catalogue()) {
        all << QJsonObject{{"name", lesson.name},
                           {"question", lesson.question},
                           {"fault", lesson.fault},
                           {"variants", QJsonArray::fromStringList(otherVariantsOf(lesson))}};
    }
    return {{"lessons", all}, {"path", QJsonArray::fromStringList(lessons::defaultPath())}};
}

QString catalogueText()
{
    ConsoleTable table({{Tr::tr("LESSON")}, {Tr::tr("QUESTION")}, {Tr::tr("VARIANTS")}});
    for (const auto& lesson : lessons::catalogue())
        table.addRow({lesson.name, lesson.question, otherVariantsOf(lesson).join(", ")});
    return table.toText() + "\n\n"
         + Tr::tr("Run one with: lockscope-cli run NAME\nFor a talk of 30 minutes: %1")
               .arg(lessons::defaultPath().join(", "));
}

class LessonsCommand : public Subcommand {
public:
    explicit LessonsCommand(CLI::App& program)
        : Subcommand(program, "lessons", Tr::tr("List the lessons, which show how each simpler lock fails"))
    {
        offerJson();
    }

    Task<Ending> run(Context context) override
    {
        if (wantsJson())
            context.console.printJson(catalogueJson());
        else
            context.console.print(catalogueText());
        co_return ExitStatus::Done;
    }
};

} // namespace

std::unique_ptr<Subcommand> makeLessons(CLI::App& program)
{
    return std::make_unique<LessonsCommand>(program);
}

} // namespace lockscope::cli
