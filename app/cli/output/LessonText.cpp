#include "cli/output/LessonText.h"

#include "cli/output/ConsoleTable.h"
#include "lockscope/report/Summary.h"

#include <QJsonArray>

namespace lockscope::cli {

namespace {

QString nextSteps(const lessons::Lesson& lesson, const lessons::LessonRequest& request)
{
    const auto command = "lockscope-cli run " + lesson.name;
    const auto present = lesson.variantNamed(request.variant)->name;
    ConsoleTable table({{}, {}});
    if (!request.isFaultOn || present != lesson.variants.first().name)
        table.addRow({Tr::tr("The lesson"), command});
    if (request.isFaultOn)
        table.addRow({Tr::tr("Fault off"), command + " --no-fault"});
    for (const auto& variant : lesson.variants.mid(1)) {
        if (variant.name != present) {
            table.addRow({(variant.isFix ? Tr::tr("Fix: %1") : Tr::tr("Variant: %1")).arg(variant.title),
                          command + " --variant " + variant.name});
        }
    }
    return table.toText();
}

} // namespace

QString storyText(const lessons::Recording& recording, const load::RunResult& result)
{
    const auto& request = recording.request;
    const auto lesson = *lessons::lessonNamed(request.lesson);
    ConsoleTable story({{{}, Qt::AlignRight}, {}});
    for (const auto& moment : recording.moments)
        story.addRow({Tr::tr("%1 s").arg(toSeconds(recording.pace.realTimeAt(moment.at)), 7, 'f', 3), moment.caption});

    const auto setting = request.isFaultOn ? Tr::tr("Recipe: %1 · Fault: %2") : Tr::tr("Recipe: %1 · Fault off: %2");
    return QStringList{lesson.question,
                       lesson.intro,
                       setting.arg(recording.recipe.title, lesson.fault),
                       {},
                       story.toText(),
                       {},
                       Tr::tr("%1. %2").arg(recording.verdict.title, report::checkerVerdictOf(result)),
                       {},
                       nextSteps(lesson, request)}
        .join(u'\n');
}

QJsonObject storyJson(const lessons::Recording& recording)
{
    QJsonArray moments;
    for (const auto& moment : recording.moments) {
        moments << QJsonObject{{"at_s", toSeconds(recording.pace.realTimeAt(moment.at))},
                               {"cue", moment.cue},
                               {"caption", moment.caption}};
    }
    return {{"name", recording.request.lesson},
            {"recipe", recording.recipe.name},
            {"fault", recording.request.isFaultOn},
            {"outcome", nameOf(recording.verdict.kind, lessons::verdictNames)},
            {"moments", moments}};
}

} // namespace lockscope::cli
