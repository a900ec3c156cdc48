# %% [markdown]
# # 12. Backpropagation
#
# In [chapter 11](11-neurons-and-layers.ipynb) we set a network's weights by hand. A real network
# has thousands, and nobody can do that. **When a network gets a prediction wrong, which weights
# are to blame, and which way should each one move?**
#
# One idea from calculus, the chain rule, answers this for every weight at once. By the end of this
# chapter you will be able to:
#
# - work a pass forward and back through a small network by hand;
# - write backpropagation for any number of layers, in about ten lines of NumPy;
# - check that a gradient is right, and find the faulty layer when it is not;
# - train a network by gradient descent, with code that is all your own.

# %%
import matplotlib.pyplot as plt
import numpy as np
from sklearn.linear_model import LinearRegression

import lecturekit as lk
from lecturekit import networks as nn
from lecturekit.plots.style import BLUE, GREEN, GREY, INK, PALE, RED, WIDTH

lk.plots.use_style()
np.set_printoptions(precision=3, suppress=True)

# %% [markdown]
# ## Derivatives and the chain rule
#
# First we need a number that says how wrong the network is. This is the **loss**, $L$. For one
# case with response $y$ and prediction $\hat y$ we use the squared error, $L = (\hat y - y)^2$. For
# many cases, we take its mean.
#
# The derivative $\partial L / \partial w$ answers a practical question: *if I nudge the weight $w$
# and leave the others alone, how fast does the loss change?* If the derivative is −3, then raising
# $w$ by 0.01 lowers the loss by about 0.03. (The curly $\partial$ is only a reminder that the
# other weights are held still.) The list of these derivatives, one for each parameter, is the
# **gradient**.
#
# A weight does not touch the loss directly. It changes a sum, which changes an activation, which
# changes the loss. For one function inside another, $f(g(x))$, the **chain rule** says that the
# rates multiply:
#
# $$
# \frac{df}{dx} = \frac{df}{dg} \cdot \frac{dg}{dx}.
# $$
#
# Think of gears. If $g$ turns 3 times as fast as $x$, and $f$ turns 2 times as fast as $g$, then
# $f$ turns 6 times as fast as $x$.
#
# ## One neuron, by hand
#
# Take the smallest network there is: one input, one weight, a bias of zero and a sigmoid.
#
# $$
# z = wx, \quad a = \sigma(z), \quad L = (a - y)^2.
# $$
#
# Let $x = 2$, $y = 1$ and $w = 0.5$. The **forward pass** computes the values from left to right:
# $z = 1$, then $a = 0.731$, then $L = 0.072$.
#
# There are three links between $w$ and $L$, so the chain rule has three factors:
#
# $$
# \frac{\partial L}{\partial w} =
# \frac{\partial L}{\partial a} \cdot
# \frac{\partial a}{\partial z} \cdot
# \frac{\partial z}{\partial w}.
# $$
#
# Each factor is a **local derivative**: it concerns one link, and knows nothing of the rest.
#
# | Link | Local derivative | Here |
# |---|---|---|
# | $L = (a - y)^2$ | $2(a - y)$ | −0.538 |
# | $a = \sigma(z)$ | $a(1 - a)$ | 0.197 |
# | $z = wx$ | $x$ | 2 |
#
# The middle row deserves a line of working. Differentiate $\sigma(z) = (1 + e^{-z})^{-1}$, and
# split the result into two fractions:
#
# $$
# \sigma'(z) = \frac{1}{1 + e^{-z}} \cdot \frac{e^{-z}}{1 + e^{-z}}.
# $$
#
# The first fraction is $a$, and the second is $1 - a$. In the same way, tanh has slope $1 - a^2$.
# ReLU has slope 1 where $z > 0$, and 0 elsewhere. All three come almost free from values that the
# forward pass has already found.
#
# The **backward pass** multiplies the factors together, starting from the loss.


# %%
def sigmoid(z):
    return 1 / (1 + np.exp(-z))


x, y, w = 2, 1, 0.5

z = w * x
a = sigmoid(z)
loss = (a - y) ** 2

dL_da = 2 * (a - y)
dL_dz = dL_da * a * (1 - a)
dL_dw = dL_dz * x
print(f"forward:  z = {z}, a = {a:.3f}, L = {loss:.3f}, slope = {a * (1 - a):.3f}")
print(f"backward: dL/da = {dL_da:.3f}, dL/dz = {dL_dz:.3f}, dL/dw = {dL_dw:.3f}")

# %% [markdown]
# The library's `trace` records every number in such a pass, and we can draw it.

# %%
one = nn.trace(nn.Network(nn.Dense([[w]]), nn.Sigmoid()), x, y)
assert np.isclose(one.stages[0].layer.dW.item(), dL_dw)

lk.plots.plot_trace(one)
lk.show(
    "Solid arrows run from x = 2 to z = 1, a = 0.731 and L = 0.072. Dashed arrows run back, "
    "giving gradients of −0.538 at a, −0.106 at z and −0.212 at w."
)

# %% [markdown]
# Values flow right along the solid arrows. Gradients flow back along the dashed ones: start with 1
# at $L$, and multiply by the local derivative on each arrow. The answer, −0.212, is negative, so a
# larger $w$ would lower the loss. That makes sense: the output is 0.731, we wanted 1, and a larger
# weight gives a larger output.
#
# ## A longer chain
#
# Now put three neurons in a row, as the first lecture does: two hidden layers and an output. The
# weight $w^{(2)}$ in the middle reaches the loss through five links:
#
# $$
# \begin{aligned}
# \frac{\partial L}{\partial w^{(2)}} = {}&
# \frac{\partial L}{\partial a^{(3)}} \cdot
# \frac{\partial a^{(3)}}{\partial z^{(3)}} \cdot
# \frac{\partial z^{(3)}}{\partial a^{(2)}} \\
# &\cdot \frac{\partial a^{(2)}}{\partial z^{(2)}} \cdot
# \frac{\partial z^{(2)}}{\partial w^{(2)}}.
# \end{aligned}
# $$
#
# Only one kind of factor is new. Since $z^{(3)} = w^{(3)} a^{(2)} + b^{(3)}$, the derivative of
# $z^{(3)}$ with respect to $a^{(2)}$ is the weight $w^{(3)}$.

# %%
chain = nn.Network(
    nn.Dense([[0.5]]),
    nn.Sigmoid(),
    nn.Dense([[-1.5]]),
    nn.Sigmoid(),
    nn.Dense([[2.0]]),
    nn.Sigmoid(),
)
three = nn.trace(chain, x, y)

lk.plots.plot_trace(three)
lk.show("A chain of three neurons. One gradient flows back along it, with a branch to each weight.")

# %% [markdown]
# Find the five factors in the picture. Start at $L$, follow the dashed arrows to the left as far
# as $\partial L/\partial z^{(2)}$, and then turn down. Here is their product, beside the library's
# answer.

# %%
a1, a2, a3 = three.units["a"]
factors = np.array([2 * (a3 - y), a3 * (1 - a3), 2.0, a2 * (1 - a2), a1])

print("factors:", factors)
print(f"product: {factors.prod():.4f}   the library: {three.stages[1].layer.dW.item():.4f}")

# %% [markdown]
# > **Beside the lecture.** The slide ends its chain with $a^{(3)} = L$. Read that as an arrow:
# > $a^{(3)}$ is the prediction, and the loss is computed *from* it and from $y$. If the two were
# > equal, the first factor would be 1. Above it is −0.755, and it is the only factor that knows
# > what the right answer was.
#
# Now for the idea that gives the method its name. The chain for $w^{(1)}$ has seven factors, but
# its first four are the ones that we have just multiplied. There is no need to start again. Keep
# the running product at each layer, and give it a name, **delta**:
#
# $$
# \delta^{(\ell)} = \frac{\partial L}{\partial z^{(\ell)}}.
# $$
#
# Each $\delta$ comes from the one to its right by two multiplications, a weight and a slope:
#
# $$
# \delta^{(\ell)} = \sigma'\big(z^{(\ell)}\big)\, w^{(\ell+1)}\, \delta^{(\ell+1)}.
# $$
#
# In the picture, $\delta^{(1)} = 0.197 \times (-1.5) \times (-0.067) = 0.02$. One more
# multiplication, by the layer's input, gives the gradient of its weight. This is
# **backpropagation**: the chain rule, worked from the loss backwards so that nothing is computed
# twice.
#
# ### Explore: step forward, then back
#
# Here is the same chain without its last neuron, filled in one box at a time.

# %% tags=["nbval-ignore-output"]
lk.explorers.backprop_steps()

# %% [markdown]
# Things to try:
#
# 1. Go to step 0. Before each move to the right, work out the next box yourself.
# 2. At steps 8 and 9, notice that one number, $\partial L/\partial z^{(2)}$, is used twice: once
#    for its own weight, and once to carry on backwards.
# 3. Go to the last step, and change the first weight to 3. The loss gets *larger*, yet the first
#    weight's gradient almost disappears. Find the arrow that is responsible. The first neuron is
#    saturated, its slope is nearly zero, and so is any product that contains that slope.
#
# ## Layers with many units
#
# In a real network, a hidden unit feeds every unit of the next layer, so it reaches the loss by
# several routes. The chain rule then has one more clause: **multiply along each route, and add
# the routes up**. Unit $j$ feeds unit $k$ of the next layer through the weight $W_{kj}$, so
#
# $$
# \delta_j^{(\ell)} = \sigma'\big(z_j^{(\ell)}\big) \sum_k W_{kj}^{(\ell+1)} \delta_k^{(\ell+1)}.
# $$
#
# In words, a unit's share of the blame is the blame of the units that it feeds, weighted by how
# strongly it feeds them, times its own slope. Suppose that a unit has slope 0.5, and feeds two
# units whose $\delta$s are 0.3 and 0.4, through weights of 2 and −1. Its own $\delta$ is
# $0.5 \times (0.6 - 0.4) = 0.1$.
#
# The sum runs down a *column* of $W$, where the forward pass ran along a row. So it is a matrix
# product with the transpose, $W^\top \delta$: the same weights, used in the other direction.
#
# As in the chain, a weight's gradient is the $\delta$ of the unit that it feeds, times the
# activation that it carries. A bias is a weight on the input $+1$, so its gradient is the $\delta$
# alone:
#
# $$
# \frac{\partial L}{\partial W_{kj}^{(\ell)}} = \delta_k^{(\ell)} a_j^{(\ell-1)},
# \qquad
# \frac{\partial L}{\partial b_k^{(\ell)}} = \delta_k^{(\ell)}.
# $$
#
# That is the whole algorithm. To run it on $n$ cases at once, we give each array a row for each
# case, which turns the products round as it did in chapter 11. Below, `A` holds a layer's inputs,
# with shape `(n, inputs)`, and `delta` has shape `(n, units)`.
#
# | To find | In NumPy | Shape |
# |---|---|---|
# | $\partial L/\partial W$, added over the cases | `delta.T @ A` | `(units, inputs)` |
# | $\partial L/\partial b$, added over the cases | `delta.sum(axis=0)` | `(units,)` |
# | $\delta$ for the layer before | `(delta @ W) * slope` | `(n, inputs)` |
#
# We use tanh hidden layers, whose slope is $1 - a^2$, and an output with no activation, so that
# $\hat y = z$. Because $L$ is a mean over the cases, the last layer's $\delta$ is
# $2(\hat y - y)/n$.


# %%
def backprop(Ws, bs, X, Y):
    """The loss and its gradients. Ws and bs list the layers' weights and biases."""
    A = [X]  # forward: A[k] is the input to the layer with weights Ws[k]
    for W, b in zip(Ws[:-1], bs[:-1], strict=True):
        A.append(np.tanh(A[-1] @ W.T + b))
    error = A[-1] @ Ws[-1].T + bs[-1] - Y

    dWs, dbs = [None] * len(Ws), [None] * len(Ws)
    delta = 2 * error / len(X)
    for k in reversed(range(len(Ws))):  # back, from the last layer to the first
        dWs[k] = delta.T @ A[k]
        dbs[k] = delta.sum(axis=0)
        if k > 0:
            delta = (delta @ Ws[k]) * (1 - A[k] ** 2)
    return np.mean(error**2), dWs, dbs


# %% [markdown]
# Let us try it on a network with two hidden layers, using ten simulated cases, and compare it with
# the library.

# %%
rng = np.random.default_rng(0)
X, Y = rng.normal(size=(10, 3)), rng.normal(size=(10, 1))
net = nn.build_network([3, 3, 2, 1], "tanh", random_state=0)
Ws, bs = [layer.W.copy() for layer in net.dense], [layer.b.copy() for layer in net.dense]

loss, dWs, dbs = backprop(Ws, bs, X, Y)
assert np.isclose(net.backpropagate(X, Y), loss)
for layer, dW, db in zip(net.dense, dWs, dbs, strict=True):
    assert np.allclose(layer.dW, dW) and np.allclose(layer.db, db)
print(f"All {net.n_parameters} derivatives agree.")

# %% [markdown]
# The library is organised a little differently. Each layer is an object with two methods.
# `forward` computes its output, and saves on `self` whatever it will need later. `backward`
# receives the gradient at its output, and returns the gradient at its input. A network calls every
# `forward` in order, and then every `backward` in reverse. To read the code that does the
# training, run `nn.Dense??` in a cell.
#
# ## Checking a gradient
#
# Two programs can agree and both be wrong. And a wrong gradient seldom crashes: the network just
# learns badly, and you blame the data. Luckily we can measure a derivative with no calculus at
# all. Nudge a weight by a small step $h$ each way, and see what the loss does. This is a **finite
# difference**:
#
# $$
# \frac{\partial L}{\partial w} \approx \frac{L(w + h) - L(w - h)}{2h}.
# $$


# %%
def nudged_loss(h):
    first = Ws[0].copy()
    first[0, 0] += h
    return backprop([first, *Ws[1:]], bs, X, Y)[0]


h = 1e-6
print(f"finite difference: {(nudged_loss(h) - nudged_loss(-h)) / (2 * h):.7f}")
print(f"backpropagation:   {dWs[0][0, 0]:.7f}")

# %% [markdown]
# They agree to every digit shown. Why not always find gradients this way? Because it takes two
# forward passes *for each parameter*. A network with a million parameters would need two million
# passes for one gradient, where backpropagation needs one pass forward and one back. So we train
# with backpropagation, and test with finite differences.
#
# Here is the test at work. We write a layer of our own, and make a common mistake: its slope
# should be $a(1 - a)$, and we forget the second factor. `check_gradients` compares it with finite
# differences, inside a small network with random weights.


# %%
class MySigmoid(nn.Layer):
    def forward(self, z):
        self.a = sigmoid(z)
        return self.a

    def backward(self, grad):
        return grad * self.a  # wrong: (1 - self.a) is missing


before, after = nn.build_network([3, 4, 1], "sigmoid", random_state=0).dense
for middle in [nn.Sigmoid(), MySigmoid()]:
    suspect = nn.Network(before, middle, after)
    print(nn.check_gradients(suspect, X, Y))

# %% [markdown]
# The check tries each layer alone, so it can name the culprit. Put the missing factor back, run
# the cell again, and watch it pass.
#
# ## From gradients to a fitted network
#
# ### Question 2: How do we find the best parameters?
#
# A linear regression has a formula for its best coefficients. A tree tries every possible split.
# Neither works for a network, whose parameters are many, continuous, and buried inside curves. What
# can we do instead?
#
# <details><summary>Short answer</summary>
#
# Use **gradient descent**. Start from small random weights. Find the gradient of the loss (plus a
# penalty on large weights) by backpropagation, move every parameter a small step against it, and
# repeat. This finds a good set of parameters, though not always the very best.
#
# </details>
#
# Imagine standing on a hillside in fog. You cannot see the valley, but you can feel the slope under
# your feet, so you take a step downhill and feel again. The gradient points uphill, so we subtract
# it:
#
# $$
# \theta \leftarrow \theta - \eta\, \frac{\partial L}{\partial \theta}.
# $$
#
# The arrow means "is replaced by". The number $\eta$ (eta) is the **learning rate**, and it sets
# the length of the step. For our single neuron, with $\eta = 1$, the weight moves from 0.5 to
# $0.5 + 0.212 = 0.712$, and the loss duly falls.

# %%
better = w - 1.0 * dL_dw
print(f"w = {w:.3f}: loss {(sigmoid(w * x) - y) ** 2:.3f}")
print(f"w = {better:.3f}: loss {(sigmoid(better * x) - y) ** 2:.3f}")

# %% [markdown]
# In practice we add a **penalty**, $\lambda$ times the sum of the squared weights, to discourage
# the huge weights that fit noise. [Chapter 13](13-fitting-a-network.ipynb) shows how to choose
# $\lambda$. The quantity to minimise is then
#
# $$
# L + \frac{\lambda}{n} \sum w^2,
# $$
#
# which is the sum of squared errors plus the penalty, all divided by $n$. The penalty adds
# $2\lambda w / n$ to each weight's gradient. Here is the whole training loop.


# %%
def descend(net, X, Y, eta, steps, penalty=0.0):
    Ws, bs = [layer.W.copy() for layer in net.dense], [layer.b.copy() for layer in net.dense]
    losses = []
    for _ in range(steps):
        loss, dWs, dbs = backprop(Ws, bs, X, Y)
        for W, b, dW, db in zip(Ws, bs, dWs, dbs, strict=True):
            W -= eta * (dW + 2 * penalty * W / len(X))
            b -= eta * db
        losses.append(loss)
    return np.array(losses)


# %% [markdown]
# To *see* the hillside we need a network with just two parameters: one weight and one bias, which
# is a straight line. Its gradients are the means of $2(\hat y - y)\,x$ and $2(\hat y - y)$. We fit
# it to simulated points with three learning rates, and draw each path on a contour map of the
# loss.

# %%
xs = rng.normal(0.8, 1, size=(40, 1))
ys = 2 * xs - 1 + rng.normal(0, 0.3, size=(40, 1))


def line_loss(w, b):
    return np.mean((w * xs + b - ys) ** 2)


def path(eta):
    w, b = -1.5, 3.0
    points = [(w, b)]
    for _ in range(20):
        error = w * xs + b - ys
        w, b = w - eta * np.mean(2 * error * xs), b - eta * np.mean(2 * error)
        points.append((w, b))
    return np.array(points)


print(f"at the start: loss {line_loss(-1.5, 3.0):.1f}")
for eta in [0.01, 0.15, 0.36]:
    print(f"η = {eta:4}: loss {line_loss(*path(eta)[-1]):.1f} after 20 steps")

# %%
plane = np.meshgrid(np.linspace(-3, 7, 90), np.linspace(-4, 4, 90))
plt.contour(*plane, np.vectorize(line_loss)(*plane), [0.3, 1, 3, 6, 12, 24, 48], colors=PALE)
plt.plot(*path(0.36)[:10].T, "^-", color=RED, linewidth=0.9, label="η = 0.36 (9 steps)")
plt.plot(*path(0.15).T, "o-", color=BLUE, label="η = 0.15")
plt.plot(*path(0.01).T, "s-", color=GREEN, label="η = 0.01")
plt.annotate("start", (-1.5, 3), (-1.75, 3.1), ha="right", color=INK)
plt.gca().set(xlabel="Weight w", ylabel="Bias b", xlim=(-3, 7), ylim=(-4, 4))
plt.legend(loc="upper right")
lk.show(
    "Oval contours of the loss. With the smallest rate the path barely moves, with the middle one "
    "it reaches the centre, and with the largest it zigzags outwards."
)

# %% [markdown]
# Each grey ring joins points of equal loss, and the bottom of the bowl is in the middle. The
# smallest rate heads the right way but crawls. The middle rate arrives. The largest jumps clean
# across the valley, and ends farther from its floor than it began. The slope is steeper there, so
# the next jump is longer still. When a loss grows instead of falling, suspect the learning rate
# first.
#
# ### The same code on real data
#
# Nothing in `descend` cares how big the network is. We give it the concrete data, with all eight
# predictors and a hidden layer of eight units. Every column is first **standardised**: shifted and
# scaled to have mean 0 and standard deviation 1. Then predicting the mean every time has a loss of
# 1, which gives us a yardstick.

# %%
concrete = lk.datasets.concrete()
table = ((concrete - concrete.mean()) / concrete.std(ddof=0)).to_numpy()
X, Y = table[:, :-1], table[:, -1:]

starts = [nn.build_network([8, 8, 1], "tanh", random_state=seed) for seed in range(5)]
curves = np.array([descend(net, X, Y, eta=0.1, steps=2000, penalty=0.1) for net in starts])

linear_loss = np.mean((LinearRegression().fit(X, Y).predict(X) - Y) ** 2)
assert (curves[:, 99] < linear_loss).all()
print(f"linear regression: {linear_loss:.2f}")
print("five networks:    ", curves[:, -1].round(2))

# %%
fig, ax = plt.subplots(figsize=(WIDTH, 3.4))
ax.plot(np.arange(1, 2001), curves.T, color=BLUE, linewidth=1.2)
ax.axhline(linear_loss, color=GREY, linestyle="--", label="linear regression")
ax.set(xlabel="Step (log scale)", ylabel="Training loss", xscale="log", ylim=0)
ax.legend()
lk.show("Five loss curves start apart, fall past the linear regression's loss, and end near 0.1.")

# %% [markdown]
# Each curve is one random start. Within a hundred steps, all five have passed the linear
# regression. They go on to about a third of its loss, though ever more slowly: note the log scale.
#
# They do not end in quite the same place. A network's loss is no simple bowl: it has many valleys
# and long, nearly level stretches, and where you finish depends on where you began. So gradient
# descent promises good parameters, not the best ones. To make a fit repeatable, fix
# `random_state`.
#
# Finally, the library's `train` does just what our loop does. Its name for $\lambda$ is `alpha`.
# For now, read `SGD` as gradient descent and `epochs` as steps; the next chapter explains both.

# %%
history = nn.train(starts[0], X, Y, nn.SGD(learning_rate=0.1), epochs=2000, alpha=0.1)
assert np.allclose(history.training, curves[0])
print(f"The same loss at all {len(history.training)} steps.")

# %% [markdown]
# ### Why start at random?
#
# It would be tidier to start with all the weights equal. But then the hidden units all compute the
# same thing, so they get the same gradient, take the same step, and stay copies of one another for
# ever.

# %%
twins = nn.Network(nn.Dense(np.full((8, 8), 0.1)), nn.Tanh(), nn.Dense(np.full((1, 8), 0.1)))
history = nn.train(twins, X, Y, nn.SGD(learning_rate=0.1), epochs=300)

assert np.allclose(twins.dense[0].W, twins.dense[0].W[0])
print(f"All eight units still have the same weights. Loss: {history.training[-1]:.2f}")

# %% [markdown]
# Eight units have done the work of one, and their loss is little better than the linear
# regression's. Random weights break the tie, so that each unit can find a different job.
#
# ## What to remember
#
# - The gradient says how the loss responds to a nudge in each parameter.
# - The chain rule multiplies local derivatives along a route, and adds up the routes.
# - Backpropagation passes $\delta$ from the loss towards the input, multiplying by the weights and
#   by the slope $\sigma'$ at each layer. One pass gives every derivative.
# - Test any gradient that you write against finite differences.
# - Gradient descent starts at random and steps against the gradient. Too small a learning rate
#   crawls, and too large a one blows up.
#
# ## Exercises
#
# Work some backward passes of your own in [the exercises](../exercises/ex12-backpropagation.ipynb).
# Then [chapter 13](13-fitting-a-network.ipynb) turns this bare loop into a recipe that you can
# trust on real data.
