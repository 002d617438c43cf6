// The parts of a training step that are not products of matrices. No thread waits for another.
//
// The forward pass rounds as the engine does, and the backward pass treats that rounding as if it were not there.

#include <cstdint>
#include <cuda_fp16.h>

constexpr int SHARD = 2048;
constexpr int MOST_WALKS = 191;
constexpr int NEURONS = 32;
constexpr int BUCKETS = 8;
constexpr float OUTPUT_SCALE = 142;

// These four are those of src/distillation/recipe.rs.
constexpr float SQUASH = 200;
constexpr float HUBER_LIMIT = 0.1f;
constexpr float SIBLING_WEIGHT = 8;
constexpr float NOISY_WEIGHT = 0.5f;
// Slopes are raised by this factor, into the range where 16-bit floats are precise.
constexpr float LOSS_SCALE = 4;

// src/distillation/feed.rs writes these two and says what the fields are.
struct Sample {
    uint32_t first_row;
    uint8_t lengths[2][4];
    uint8_t is_incremental[2];
    uint8_t parent, first_sibling, siblings, turn, bucket, is_noisy;
    float value;
};

struct Shard {
    uint16_t walks[MOST_WALKS + 1];
    Sample samples[SHARD];
    uint16_t rows[48 * SHARD];
};

// One bucket's weights after the first layer, as rows of `NEURONS` numbers.
struct alignas(16) Layers {
    float second[2 * NEURONS][NEURONS];
    float first_biases[NEURONS], second_biases[NEURONS];
    float last[2][2 * NEURONS];
    float last_bias[NEURONS];
};

// A thread reads and writes eight neighbouring numbers at a time.
template <class T> struct alignas(sizeof(T) == 1 ? 8 : 16) Eight {
    T at[8];
};

template <class T> __device__ Eight<T> load(const T *from) { return *reinterpret_cast<const Eight<T> *>(from); }
template <class T> __device__ void store(T *to, Eight<T> numbers) { *reinterpret_cast<Eight<T> *>(to) = numbers; }

__device__ void add_atomically(half *to, Eight<half> terms) {
    const uint4 words = *reinterpret_cast<const uint4 *>(&terms);
    asm volatile("red.global.add.noftz.v4.f16x2 [%0], {%1, %2, %3, %4};" ::"l"(to), "r"(words.x), "r"(words.y), "r"(words.z), "r"(words.w));
}

__device__ float clip(float number, float low, float high) { return fminf(fmaxf(number, low), high); }

#define EACH(index, count) _Pragma("unroll") for (int index = 0; index < (count); index++)

template <class Work> __global__ void __launch_bounds__(128) run(int threads, Work work) {
    const int thread = blockIdx.x * blockDim.x + threadIdx.x;
    if (thread < threads) work(thread);
}

template <class Work> int launch(int threads, Work work) {
    run<<<(threads + 127) / 128, 128>>>(threads, work);
    return cudaGetLastError();
}

// The share of one thread in one side's accumulators of one walk.
struct Strand {
    int lane, side, count;
    // The place of the walk's first sample in the batch.
    size_t first;
    const Sample *samples;
    const uint16_t *all_rows;

    __device__ Strand(const Shard *shards, int thread, int lanes) : lane(thread % lanes), side(thread / lanes % 2) {
        const int walk = thread / lanes / 2 % MOST_WALKS;
        const int number = thread / lanes / 2 / MOST_WALKS;
        const Shard &shard = shards[number];
        count = shard.walks[walk + 1] - shard.walks[walk];
        first = size_t(number) * SHARD + shard.walks[walk];
        samples = shard.samples + shard.walks[walk];
        all_rows = shard.rows;
    }

    // Visits the sample's rows of pieces and of relations, each with -1 if it has gone and 1 if it has come.
    template <class OnPiece, class OnRelation>
    __device__ void for_each_row(const Sample &sample, OnPiece on_piece, OnRelation on_relation) const {
        const uint8_t *white = sample.lengths[0];
        const uint8_t *lengths = sample.lengths[side];
        const uint16_t *rows = all_rows + sample.first_row + side * (white[0] + white[1] + white[2] + white[3]);
        const int pieces_gone = lengths[0], pieces = pieces_gone + lengths[1];
        const int relations_gone = lengths[2], relations = relations_gone + lengths[3];
#pragma unroll 2
        for (int place = 0; place < pieces; place++) on_piece(rows[place], place < pieces_gone ? -1 : 1);
#pragma unroll 4
        for (int place = 0; place < relations; place++) on_relation(rows[pieces + place], place < relations_gone ? -1 : 1);
    }
};

// Sums the accumulators and multiplies their halves. `piece_rows` turns a shard's row into the network's.
extern "C" int accumulate(const Shard *shards, int count, int width, const int *piece_rows, const int16_t *pieces,
                          const int8_t *relations, const int16_t *biases, int16_t *accumulators, half *products) {
    return launch(count * MOST_WALKS * 2 * (width / 16), [=] __device__(int thread) {
        const Strand strand(shards, thread, width / 16);
        const int column = strand.lane * 8;
        const auto accumulator = [&](int place) { return accumulators + ((strand.first + place) * 2 + strand.side) * width; };
        for (int place = 0; place < strand.count; place++) {
            const Sample &sample = strand.samples[place];
            int sums[2][8] = {};
            const auto add = [&](const auto *row, int sign) {
                EACH(part, 2) {
                    const auto weights = load(row + part * width / 2 + column);
                    EACH(lane, 8) sums[part][lane] += sign * weights.at[lane];
                }
            };
            add(sample.is_incremental[strand.side] ? accumulator(sample.parent) : biases, 1);
            strand.for_each_row(
                sample, [&](int row, int sign) { add(pieces + piece_rows[row] * width, sign); },
                [&](int row, int sign) { add(relations + row * width, sign); });
            EACH(part, 2) {
                Eight<int16_t> narrow;
                EACH(lane, 8) narrow.at[lane] = sums[part][lane];
                store(accumulator(place) + part * width / 2 + column, narrow);
            }
            Eight<half> pairs;
            EACH(lane, 8) pairs.at[lane] = (min(max(sums[0][lane], 0), 255) * min(max(sums[1][lane], 0), 255) >> 9) / 128.0f;
            store(products + (strand.first + place) * width + (strand.side != sample.turn) * width / 2 + column, pairs);
        }
    });
}

// Sums what the teacher's rows add straight to the output of each bucket.
extern "C" int accumulate_psqt(const Shard *shards, int count, const int *pieces, const int *relations, int *sums) {
    return launch(count * MOST_WALKS * 2 * BUCKETS, [=] __device__(int thread) {
        const Strand strand(shards, thread, BUCKETS);
        const auto sum_of = [&](int place) { return sums + ((strand.first + place) * 2 + strand.side) * BUCKETS + strand.lane; };
        for (int place = 0; place < strand.count; place++) {
            const Sample &sample = strand.samples[place];
            int sum = sample.is_incremental[strand.side] ? *sum_of(sample.parent) : 0;
            strand.for_each_row(
                sample, [&](int row, int sign) { sum += sign * pieces[row * BUCKETS + strand.lane]; },
                [&](int row, int sign) { sum += sign * relations[row * BUCKETS + strand.lane]; });
            *sum_of(place) = sum;
        }
    });
}

// A neuron has two activations: its square, and itself.
__device__ float activation(const float (&sums)[NEURONS], int number) {
    const float sum = sums[number % NEURONS];
    return clip(floorf(128 * (number < NEURONS ? sum * sum : sum)), 0, 127) / 128;
}

__device__ float slope_by_sum(float sum, float by_square, float by_itself) {
    return fabsf(sum) < 1 ? 2 * sum * by_square + (sum > 0 ? by_itself : 0) : 0;
}

struct Head {
    const Layers &layers;
    float first[NEURONS], second[NEURONS], output;

    // `weighted` has the first layer's weighted inputs, for every bucket.
    __device__ Head(const Layers *buckets, const float *weighted, int bucket) : layers(buckets[bucket]) {
        EACH(part, NEURONS / 8) {
            const auto sums = load(weighted + bucket * NEURONS + part * 8);
            EACH(lane, 8) first[part * 8 + lane] = sums.at[lane] + layers.first_biases[part * 8 + lane];
        }
        EACH(neuron, NEURONS) second[neuron] = layers.second_biases[neuron];
        output = layers.last_bias[0] + first[NEURONS - 2] - first[NEURONS - 1];
        EACH(input, 2 * NEURONS) {
            const float value = activation(first, input);
            output += value * layers.last[0][input];
            EACH(neuron, NEURONS) second[neuron] += value * layers.second[input][neuron];
        }
        EACH(input, 2 * NEURONS) output += activation(second, input) * layers.last[1][input];
    }
};

// Writes the teacher's raw values into the shards, as engine/src/nnue/head/stockfish.rs works them out.
extern "C" int label(Shard *shards, int count, const Layers *buckets, const float *weighted, const int *psqt_sums) {
    return launch(count * SHARD, [=] __device__(int thread) {
        Sample &sample = shards[thread / SHARD].samples[thread % SHARD];
        const float positional = 600 * Head(buckets, weighted + size_t(thread) * BUCKETS * NEURONS, sample.bucket).output;
        const int *sums = psqt_sums + thread * 2 * BUCKETS + sample.bucket;
        const float psqt = (sums[sample.turn * BUCKETS] - sums[!sample.turn * BUCKETS]) / 32.0f;
        sample.value = (psqt + positional) * fmaxf(1 - fabsf(psqt - positional) / 18236, 0) * OUTPUT_SCALE / 600;
    });
}

__device__ float squash(float value) { return value / (SQUASH + fabsf(value)); }

// Finds the error of each squashed value, for White.
extern "C" int judge(const Shard *shards, int count, const Layers *buckets, const float *weighted, float *errors) {
    return launch(count * SHARD, [=] __device__(int thread) {
        const Sample &sample = shards[thread / SHARD].samples[thread % SHARD];
        const float value = OUTPUT_SCALE * Head(buckets, weighted + size_t(thread) * BUCKETS * NEURONS, sample.bucket).output;
        errors[thread] = (sample.turn ? -1 : 1) * (squash(value) - squash(sample.value));
    });
}

// Finds how far each error lies from its siblings' mean.
extern "C" int centre(const Shard *shards, int count, const float *errors, float *differences) {
    return launch(count * MOST_WALKS * 2, [=] __device__(int thread) {
        const Strand strand(shards, thread, 1);
        for (int place = strand.side; place < strand.count; place += 2) {
            const Sample &sample = strand.samples[place];
            float sum = 0, total = 0;
            for (int sibling = sample.first_sibling; sibling < sample.first_sibling + sample.siblings; sibling++) {
                const float weight = strand.samples[sibling].is_noisy ? NOISY_WEIGHT : 1;
                sum += weight * errors[strand.first + sibling];
                total += weight;
            }
            differences[strand.first + place] = errors[strand.first + place] - sum / total;
        }
    });
}

// The activations of both layers, and a 1 for the biases.
struct Activations {
    half layers[2][2 * NEURONS], ones[8];
};

// Only the sample's own bucket is written, and the others stay 0.
struct Slopes {
    half first[BUCKETS][NEURONS], second[BUCKETS][NEURONS], output[BUCKETS];
};

template <int COUNT, class Number> __device__ void store_all(half *to, Number number) {
    EACH(part, COUNT / 8) {
        Eight<half> halves;
        EACH(lane, 8) halves.at[lane] = number(part * 8 + lane);
        store(to + part * 8, halves);
    }
}

extern "C" int back_through_head(const Shard *shards, int count, const Layers *buckets, const float *weighted,
                                 const float *errors, const float *differences, Activations *activations, Slopes *slopes) {
    return launch(count * SHARD, [=] __device__(int thread) {
        const Sample &sample = shards[thread / SHARD].samples[thread % SHARD];
        const Head head(buckets, weighted + size_t(thread) * BUCKETS * NEURONS, sample.bucket);
        const Layers &layers = head.layers;
        const float span = SQUASH + fabsf(OUTPUT_SCALE * head.output);
        const float by_value = clip(errors[thread], -HUBER_LIMIT, HUBER_LIMIT) +
                               SIBLING_WEIGHT * clip(differences[thread], -HUBER_LIMIT, HUBER_LIMIT);
        const float by_output = LOSS_SCALE * (sample.is_noisy ? NOISY_WEIGHT : 1) * (sample.turn ? -1 : 1) * by_value *
                                SQUASH * OUTPUT_SCALE / (span * span);
        float by_second[NEURONS];
        EACH(neuron, NEURONS)
        by_second[neuron] = by_output * slope_by_sum(head.second[neuron], layers.last[1][neuron], layers.last[1][NEURONS + neuron]);
        const auto by_activation = [&](int input) {
            float slope = by_output * layers.last[0][input];
            EACH(neuron, NEURONS) slope += by_second[neuron] * layers.second[input][neuron];
            return slope;
        };
        const auto by_first = [&](int neuron) {
            const float straight = by_output * ((neuron == NEURONS - 2) - (neuron == NEURONS - 1));
            return straight + slope_by_sum(head.first[neuron], by_activation(neuron), by_activation(NEURONS + neuron));
        };
        store_all<2 * NEURONS>(activations[thread].layers[0], [&](int input) { return activation(head.first, input); });
        store_all<2 * NEURONS>(activations[thread].layers[1], [&](int input) { return activation(head.second, input); });
        store_all<NEURONS>(slopes[thread].second[sample.bucket], [&](int neuron) { return by_second[neuron]; });
        store_all<NEURONS>(slopes[thread].first[sample.bucket], by_first);
        slopes[thread].output[sample.bucket] = by_output;
    });
}

// Adds each accumulator's slopes, its descendants' included, to the gradient of the rows that it changed.
// `sparsity` is the cost of a product, since the engine skips those that are 0.
extern "C" int back_to_rows(const Shard *shards, int count, int width, const int *piece_rows, const int16_t *accumulators,
                            const half *by_products, float sparsity, half *of_pieces, half *of_relations) {
    return launch(count * MOST_WALKS * 2 * (width / 16), [=] __device__(int thread) {
        const Strand strand(shards, thread, width / 16);
        const int column = strand.lane * 8;
        // These are the slopes that go to the parent of the present siblings, and to the one among them that has children.
        float for_parent[2][8] = {}, for_heir[2][8] = {};
        int parent = -1, heir = -1;
        for (int place = strand.count - 1; place >= 0; place--) {
            const Sample &sample = strand.samples[place];
            if (sample.parent != parent) {
                heir = parent;
                parent = sample.parent;
                EACH(part, 2) EACH(lane, 8) {
                    for_heir[part][lane] = for_parent[part][lane];
                    for_parent[part][lane] = 0;
                }
            }
            const int16_t *accumulator = accumulators + ((strand.first + place) * 2 + strand.side) * width + column;
            const Eight<int16_t> sums[2] = {load(accumulator), load(accumulator + width / 2)};
            const auto by_pair = load(by_products + (strand.first + place) * width + (strand.side != sample.turn) * width / 2 + column);
            const bool is_incremental = sample.is_incremental[strand.side];
            Eight<half> come[2], gone[2];
            EACH(part, 2) EACH(lane, 8) {
                const int sum = sums[part].at[lane];
                const float partner = clip(sums[1 - part].at[lane], 0, 255) / 255;
                float slope = sum > 0 && sum < 255 ? (float(by_pair.at[lane]) + LOSS_SCALE * sparsity) * partner : 0;
                if (place == heir) slope += for_heir[part][lane];
                if (is_incremental) for_parent[part][lane] += slope;
                come[part].at[lane] = slope;
                gone[part].at[lane] = -slope;
            }
            const auto add = [&](half *row, int sign) {
                EACH(part, 2) add_atomically(row + part * width / 2 + column, sign < 0 ? Eight<half>(gone[part]) : Eight<half>(come[part]));
            };
            strand.for_each_row(
                sample, [&](int row, int sign) { add(of_pieces + piece_rows[row] * width, sign); },
                [&](int row, int sign) { add(of_relations + row * width, sign); });
        }
    });
}

// A factor's gradient is the sum of its rows'. `starts` has where each factor's rows start in `members`.
extern "C" int sum_families(int factors, int width, const int *starts, const int *members, const half *of_rows, half *of_factors) {
    return launch(factors * (width / 8), [=] __device__(int thread) {
        const int factor = thread / (width / 8), column = thread % (width / 8) * 8;
        float sums[8] = {};
        for (int member = starts[factor]; member < starts[factor + 1]; member++) {
            const auto slopes = load(of_rows + members[member] * width + column);
            EACH(lane, 8) sums[lane] += float(slopes.at[lane]);
        }
        store_all<8>(of_factors + factor * width + column, [&](int lane) { return sums[lane]; });
    });
}

// Turns slopes into Adam's steps. A row that is not used keeps its variance, or a rare one would take huge steps.
extern "C" int adam_steps(int count, float momentum_decay, float variance_decay, float epsilon, half *slopes, half *momenta, float *variances) {
    return launch(count / 8, [=] __device__(int thread) {
        auto steps = load(slopes + thread * 8);
        auto momentum = load(momenta + thread * 8);
        auto variance = load(variances + thread * 8);
        EACH(lane, 8) {
            const float slope = clip(steps.at[lane], -6e4f, 6e4f);
            const float mean = slope + momentum_decay * (float(momentum.at[lane]) - slope);
            if (slope != 0) variance.at[lane] += (1 - variance_decay) * (slope * slope - variance.at[lane]);
            momentum.at[lane] = mean;
            steps.at[lane] = mean / (sqrtf(variance.at[lane]) + epsilon);
        }
        store(slopes + thread * 8, steps);
        store(momenta + thread * 8, momentum);
        store(variances + thread * 8, variance);
    });
}

// Moves rows, and rounds their sums with their factors into `table`, where no number is larger than `limit`.
template <class T>
int move_rows(int rows, int width, float rate, float decay, int limit, const half *steps, const int *factor_of,
              const float *factors, float *weights, T *table) {
    return launch(rows * (width / 8), [=] __device__(int thread) {
        const auto shared = load(factors + factor_of[thread / (width / 8)] * width + thread % (width / 8) * 8);
        const auto step = load(steps + thread * 8);
        auto single = load(weights + thread * 8);
        Eight<T> rounded;
        EACH(lane, 8) {
            const float moved = single.at[lane] - rate * (float(step.at[lane]) + decay * single.at[lane]);
            single.at[lane] = clip(moved, -limit / 255.0f - shared.at[lane], limit / 255.0f - shared.at[lane]);
            rounded.at[lane] = rintf((single.at[lane] + shared.at[lane]) * 255);
        }
        store(weights + thread * 8, single);
        store(table + thread * 8, rounded);
    });
}

extern "C" int move_pieces(int rows, int width, float rate, float decay, const half *steps, const int *factor_of,
                           const float *factors, float *weights, int16_t *table) {
    return move_rows(rows, width, rate, decay, 510, steps, factor_of, factors, weights, table);
}

extern "C" int move_relations(int rows, int width, float rate, float decay, const half *steps, const int *factor_of,
                              const float *factors, float *weights, int8_t *table) {
    return move_rows(rows, width, rate, decay, 127, steps, factor_of, factors, weights, table);
}
