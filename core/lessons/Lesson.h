#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/load/scenario/Scenario.h"

#include <QMap>

/// The lessons, as the files in resources/lessons have them. Every text for people is translated when it is read.
namespace lockscope::lessons {

/// One way to guard the stock: a dozen lines of Java, and what makes the load engine behave like them.
struct JavaRecipe {
    QString name;
    /// `SET NX PX`
    QString title;
    QStringList lines;
    /// Which of the lines a client is on, counted from 0, by the tags of the file: `ask`, `work`, `release`…
    QMap<QString, int> lineOfTag;
    /// Keys of a scenario's groups, with their values.
    QMap<QString, QString> settings;

    bool operator==(const JavaRecipe&) const = default;
};

/// Captions by the name of the cue that triggers them.
using Captions = QMap<QString, QString>;

/// A lesson's fault and seed, with one recipe.
struct Variant {
    /// That of its recipe, unless the file says otherwise.
    QString name;
    /// For a button or a menu: the title of its recipe, unless the file says otherwise.
    QString title;
    /// What "Try the fix" may lead to. The others show another side of the same problem.
    bool isFix = false;
    JavaRecipe recipe;
    /// As for `--set`.
    QStringList overrides;
    Captions captions;
};

struct Lesson {
    QString name;
    /// A word or two: `SETNX`.
    QString title;
    /// The headline.
    QString question;
    /// The caption before Play.
    QString intro;
    /// The label of the fault's switch: `Ada crashes`.
    QString fault;
    /// One of the ten steps from no lock to Redisson's.
    bool isBasic = false;
    /// Its own recipe first.
    QList<Variant> variants;
    /// What turns the fault off, besides leaving out the scenario's faults. As for `--set`.
    QStringList overridesWithoutFault;
    Captions captionsWithoutFault;
    /// What the counter says if nothing is sold: `Transfers {done}`.
    QString counter;

    /// One of its own, or any of the grid's recipes. An empty name means the first.
    [[nodiscard]] Result<Variant> variantNamed(const QString& variant) const;
    /// Where "Try the fix" leads from a variant, if anywhere.
    [[nodiscard]] std::optional<Variant> fixAfter(const QString& variant) const;
};

/// One run of a lesson.
struct LessonRequest {
    QString lesson;
    /// Empty: the lesson's own recipe.
    QString variant;
    bool isFaultOn = true;

    bool operator==(const LessonRequest&) const = default;
};

/// The basic lessons, and then the advanced ones.
[[nodiscard]] QStringList lessonNames();
/// The names of those that suit a talk of 30 minutes.
[[nodiscard]] QStringList defaultPath();
[[nodiscard]] Result<Lesson> lessonNamed(const QString& name);
/// In the order of lessonNames().
[[nodiscard]] QList<Lesson> catalogue();

/// For a run whose lesson has no captions for it.
[[nodiscard]] Captions defaultCaptions();

/// The grid's rows and columns. A column is the fault of a lesson.
struct GridHeading {
    QString name;
    QString title;
};
[[nodiscard]] QList<GridHeading> gridRecipes();
[[nodiscard]] QList<GridHeading> gridFaults();

/// What the load engine runs for a request. The overrides come last.
[[nodiscard]] Result<load::Scenario> scenarioOf(const LessonRequest& request, const QStringList& overrides = {});

} // namespace lockscope::lessons
