#pragma once

#include "app/cli/verb.h"
#include "core/levels/evaluation/finding.h"
#include "core/levels/formats/map_file.h"
#include "core/levels/rating/rating.h"
#include "core/levels/solver/solver.h"

#include <optional>

namespace triptych::cli {

void addLevelVerbs(VerbGroup& group);

// Each of these lives in the file of its name.
void addLevelAnalysisVerbs(VerbGroup& group);
void addLevelEditingVerbs(VerbGroup& group);
void addLevelEvaluationVerbs(VerbGroup& group);
void addLevelGenerationVerbs(VerbGroup& group);
void addLevelReportVerb(VerbGroup& group);
void addLevelTrainingVerbs(VerbGroup& group);
void addGeneratorTrialVerb(VerbGroup& group);

/// Prints the findings of an evaluation.
levels::Report reportTo(const Reporter& reporter);

/// One level named on the command line, opened.
struct LevelInput {
    std::filesystem::path file;
    levels::OpenedMap opened;
    levels::Level level;
    Stopwatch stopwatch;                ///< Started before the file was read.
    const Reporter* reporter = nullptr; ///< Where its results go.

    /// The keys that begin its result: `file`, and `level` if the file can hold several.
    Json json() const;
    std::string title() const;
};

/// The levels that a verb works on, and the options that say how to read them.
class LevelInputs {
public:
    enum class Count { One, Many, Project, Examples };

    void addOptions(CLI::App& verb, Count count);
    const std::vector<std::filesystem::path>& files() const { return files_; }

    /// Calls `work` with every level of every file; for a verb that takes one file, with one level of it.
    /// A file that cannot be read, or for which `work` throws, is refused. Several files are worked on at once.
    void forEach(Context& context, const std::function<void(LevelInput&)>& work) const;

    /// How to read each level, with its game loaded. Throws Error.
    levels::OpenOptions openOptions() const;
    /// Throws Error.
    LevelInput open(const std::filesystem::path& file, const levels::OpenOptions& options,
                    const Reporter& reporter) const;

private:
    Count count_ = Count::Many;
    std::vector<std::filesystem::path> files_;
    levels::OpenOptions options_;
    std::string game_;
    std::map<std::string, double> measures_; ///< Those of kMovementKeys that were given.
    std::vector<std::string> moves_;
    std::string win_;
};

/// What the reader, the rating and the solver have to say about a level.
std::vector<std::string> warningsAbout(const LevelInput& input, const levels::Rating& rating,
                                       const levels::Solution& solution);

/// Adds the keys of `level rate` to a result, and returns the same for people to read.
std::string addRatingKeys(Json& json, const levels::Rating& rating, levels::Beatable beatable,
                          const std::vector<std::string>& warnings);

/// Adds --skill and --runs.
void addPlaytestOptions(CLI::App& verb, levels::PlaytestOptions& options);

/// Adds the keys of `level simulate`, but for `warnings`, and returns the outcome for people to read. A level that
/// cannot be played is a result too: every run is stuck before it begins.
std::string addPlaytestKeys(Json& json, const levels::Level& level, const levels::PlaytestOptions& options,
                            const std::expected<levels::Playtest, std::string>& played);

/// Adds the `sections`, `quick` and `curves` of `level rate`.
void addRatingDetails(Json& json, const levels::Rating& rating, const levels::Scores& quick, int columns);

} // namespace triptych::cli
