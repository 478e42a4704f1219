#include "lockscope/lessons/Lesson.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/base/text/Language.h"
#include "lockscope/load/scenario/ScenarioFile.h"
#include "lockscope/toml/Toml.h"

#include <QFile>

namespace lockscope::lessons {

namespace {

using Node = toml::node_view<const toml::node>;

/// The files are part of the program, so a mistake in one is a bug, and the tests read them all.
toml::table documentNamed(const QString& name)
{
    QFile file(":/lessons/" + name + ".toml");
    file.open(QIODevice::ReadOnly);
    return parseToml(QString::fromUtf8(file.readAll())).value();
}

Node course()
{
    static const auto document = documentNamed("course");
    return Node(document);
}

QString stringAt(Node node)
{
    return QString::fromStdString(node.value_or(std::string()));
}

QString translatedAt(Node node)
{
    return translated("lessons", stringAt(node));
}

template <typename Read>
auto listAt(Node node, Read read)
{
    QList<std::invoke_result_t<Read, Node>> items;
    for (size_t index = 0; node[index]; ++index)
        items << read(node[index]);
    return items;
}

QMap<QString, QString> tableAt(Node node, QString (*read)(Node))
{
    QMap<QString, QString> values;
    if (const auto* table = node.as_table()) {
        for (const auto& [key, value] : *table)
            values.insert(QString::fromUtf8(key.data(), static_cast<qsizetype>(key.length())), read(Node(value)));
    }
    return values;
}

QString withCommentTranslated(const QString& java)
{
    const auto comment = java.section("// ", 1);
    return java.chopped(comment.size()) + translated("lessons", comment);
}

JavaRecipe recipeNamed(const QString& name)
{
    static const auto document = documentNamed("recipes");
    const auto node = document[name.toStdString()];
    JavaRecipe recipe{.name = name, .title = translatedAt(node["title"]), .settings = tableAt(node["set"], stringAt)};
    for (const auto& line : stringAt(node["java"]).trimmed().split(u'\n')) {
        const auto parts = line.split(" @");
        for (const auto& tag : parts.mid(1))
            recipe.lineOfTag.insert(tag, static_cast<int>(recipe.lines.size()));
        recipe.lines << withCommentTranslated(parts.first());
    }
    return recipe;
}

Variant variantWith(const QString& recipeName)
{
    const auto recipe = recipeNamed(recipeName);
    return {.name = recipe.name, .title = recipe.title, .recipe = recipe};
}

Variant variantAt(Node node)
{
    auto variant = variantWith(stringAt(node["recipe"]));
    if (node["name"]) {
        variant.name = stringAt(node["name"]);
        variant.title = translatedAt(node["title"]);
    }
    variant.isFix = node["fix"].value_or(false);
    variant.overrides = listAt(node["overrides"], stringAt);
    variant.captions = tableAt(node["captions"], translatedAt);
    return variant;
}

Result<load::Scenario> withRecipe(load::Scenario scenario, const JavaRecipe& recipe)
{
    for (auto& group : scenario.groups) {
        for (const auto& [key, value] : recipe.settings.asKeyValueRange()) {
            if (const auto taken = load::setValue(group, key, value); !taken)
                return fail(taken.error());
        }
    }
    return scenario;
}

} // namespace

Result<Variant> Lesson::variantNamed(const QString& variant) const
{
    QStringList known;
    for (const auto& own : variants) {
        if (variant.isEmpty() || own.name == variant)
            return own;
        known << own.name;
    }
    // Those of the grid all sell one stock under one lock.
    if (counter.isEmpty())
        known += listAt(course()["grid"]["recipes"], stringAt);
    if (known.contains(variant))
        return variantWith(variant);
    known.removeDuplicates();
    return fail(ErrorCode::InvalidInput, Tr::tr("The lesson “%1” has no variant “%2”. Choose one of %3.")
                                             .arg(name, escaped(variant.toUtf8()), known.join(", ")));
}

std::optional<Variant> Lesson::fixAfter(const QString& variant) const
{
    auto from = std::ranges::find(variants, variant, &Variant::name);
    if (from == variants.end())
        from = variants.begin();
    const auto fix = std::find_if(from + 1, variants.end(), std::mem_fn(&Variant::isFix));
    return fix != variants.end() ? std::optional(*fix) : std::nullopt;
}

QStringList lessonNames()
{
    return listAt(course()["ladder"], stringAt) + listAt(course()["beyond"], stringAt);
}

QStringList defaultPath()
{
    return listAt(course()["path"], stringAt);
}

Result<Lesson> lessonNamed(const QString& name)
{
    if (!lessonNames().contains(name)) {
        return fail(
            ErrorCode::InvalidInput,
            Tr::tr("“%1” is not a lesson. Those are %2.").arg(escaped(name.toUtf8()), lessonNames().join(", ")));
    }
    const auto document = documentNamed(name);
    return Lesson{.name = name,
                  .title = translatedAt(document["title"]),
                  .question = translatedAt(document["question"]),
                  .intro = translatedAt(document["intro"]),
                  .fault = translatedAt(document["fault"]),
                  .isBasic = listAt(course()["ladder"], stringAt).contains(name),
                  .variants = listAt(document["variant"], variantAt),
                  .overridesWithoutFault = listAt(document["off"]["overrides"], stringAt),
                  .captionsWithoutFault = tableAt(document["off"]["captions"], translatedAt),
                  .counter = translatedAt(document["counter"])};
}

QList<Lesson> catalogue()
{
    QList<Lesson> all;
    for (const auto& name : lessonNames())
        all << *lessonNamed(name);
    return all;
}

Captions defaultCaptions()
{
    return tableAt(course()["captions"], translatedAt);
}

QList<GridHeading> gridRecipes()
{
    return listAt(course()["grid"]["recipes"],
                  [](Node node) { return GridHeading{stringAt(node), recipeNamed(stringAt(node)).title}; });
}

QList<GridHeading> gridFaults()
{
    return listAt(course()["grid"]["faults"],
                  [](Node node) { return GridHeading{stringAt(node["lesson"]), translatedAt(node["title"])}; });
}

Result<load::Scenario> scenarioOf(const LessonRequest& request, const QStringList& overrides)
{
    const auto lesson = lessonNamed(request.lesson);
    const auto variant = lesson.and_then([&](const Lesson& found) { return found.variantNamed(request.variant); });
    if (!variant)
        return fail(variant.error());
    return load::builtInScenario(request.lesson)
        .and_then([&](const load::Scenario& own) { return withRecipe(own, variant->recipe); })
        .and_then([&](const load::Scenario& scenario) { return load::withOverrides(scenario, variant->overrides); })
        .and_then([&](load::Scenario scenario) {
            if (request.isFaultOn)
                return load::withOverrides(scenario, overrides);
            scenario.faults.clear();
            return load::withOverrides(scenario, lesson->overridesWithoutFault + overrides);
        });
}

} // namespace lockscope::lessons
