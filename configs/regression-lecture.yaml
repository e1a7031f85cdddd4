# A whole lecture on linear regression in the lecturer's own words, and in w and b. The house prices are synthetic.
# Try `gdviz export configs/regression-lecture.yaml --to revealjs --pause`: the deck waits at each question.
lecture: Linear regression
scene: descent
data: houses
x: size
y: price
notation: {theta_0: b, theta_1: w, h: f}

clips:
  - name: opening
    scene: card
    title: Linear regression
    text: What is a house worth, and how could a machine learn that?
    credit: The house prices are synthetic
    notes: Sizes are in hundreds of square feet, and prices in tens of thousands of dollars.

  - name: model
    scene: card
    title: A line, and a mark for it
    text: |
      We predict a price from a size with a line: $f(x) = b + w x$
      Its **cost** sums up how far it misses: $J(b, w) = \frac{1}{2m} \sum_{i=1}^{m} (f(x^{(i)}) - y^{(i)})^2$
      To learn is to find the $w$ and $b$ that cost least.
    notes: Ask why we square. The 2 is there only to cancel in the derivative.

  - name: cost
    scene: cost
    lines: [[30, 0], [0, 3], [10, 1.5]]
    hide: [optimum]
    script:
      - at: start
        text: Each dot is a house that was sold. **Larger ones cost more,** but by how much?
      - at: line-1
        text: A lazy first guess gives **every house the same price.**
      - at: line-2
        text: This one ignores $b$, and charges **by size alone.**
      - at: squares-2
        ask: Will it cost more than the flat line, or less?
      - at: all-lines
        text: Every pair of $w$ and $b$ has a cost. Together they make **a long, narrow bowl.**
      - at: end
        ask: Where is its lowest point?
      - at: end
        show: [optimum]
        text: Here, at a cost of **{best_cost}.** But we cannot try every line, so we need a way down.

  - name: update
    scene: card
    title: Heading downhill
    text: |
      Each slope says which way is up, so we step the other way.
      $w := w - \alpha \frac{\partial J}{\partial w}$
      $b := b - \alpha \frac{\partial J}{\partial b}$
      The **learning rate** $\alpha$ sets the length of the step.
    notes: Both slopes are worked out before either parameter moves.

  - name: one-step
    scene: step
    alpha: 0.01
    forms: [loop]
    script:
      - at: model
        text: We start knowing nothing. With $w$ and $b$ at zero, **every house is free.**
      - at: loop-products
        ask: Every prediction is too low. Should $w$ go up or down?
      - at: end
        text: One step, and the cost is down to **{cost}.** Now we only have to repeat it.

  - name: descent
    alpha: 0.02
    hide: [optimum]
    script:
      - at: start
        text: The same houses, with twice the rate. **One line** on the left will be **one point** on the right.
      - at: 1
        ask: That step jumped right over the valley. Where will the next one land?
        highlight: [contour]
      - at: 2
        text: Back across, but **lower down.** Each swing is smaller than the last.
      - at: 30
        ask: It has almost stopped. Have we arrived?
      - at: 30
        show: [optimum]
        text: '**No.** We are on the valley floor, which is nearly flat, and $b$ still has far to go.'
      - at: end
        text: After {iteration} steps the cost is {cost}, and the best is {best_cost}. **We need a better idea.**

  - name: too-large
    alpha: 0.03
    script:
      - at: start
        ask: The obvious idea is a larger rate. Will it help?
      - at: 3
        text: Each jump lands **higher up the far side,** where the slope is steeper still.
        highlight: [contour]
      - at: end
        highlight: []

  - name: rates
    scene: race
    alpha: [0.03, 0.02, 0.01, 0.001]
    iterations: 2000
    script:
      - at: start
        ask: Place your bets. Which rate arrives first?
      - at: arrives
        text: The winner is **just below the rate that blows up,** and even it needs over a thousand steps.
        highlight: [run 2]
      - at: end
        highlight: []

  - name: standardising
    scene: card
    title: Change the valley instead
    text: |
      Sizes are large numbers, so the cost feels $w$ far more than $b$.
      **Standardise** them: $z = \frac{x - \mu}{\sigma}$
    notes: A new house goes through the same change, with the mean and the deviation of the training rows.

  - name: scaling
    scene: race
    runs: [{scale: none, alpha: 0.02}, {scale: standard, alpha: 0.3}]
    iterations: 2000
    script:
      - at: start
        text: The same houses and the same best line. Only **the units** differ.
      - at: arrives
        text: In a **round bowl,** downhill points straight at the minimum.
        highlight: [run 2]
      - at: end
        highlight: []

  - name: prediction
    title: Pricing a new house
    scale: standard
    predict: {size: 16.5}
    script:
      - at: start
        ask: A house of size 16.5 comes up for sale. By eye, what is it worth?

  - name: features
    scene: card
    title: More than one clue
    text: |
      Each new feature brings its own weight: $f(x) = b + w_1 x_1 + w_2 x_2$
      The cost and the update stay the same.

  - name: two-features
    title: Two features make a plane
    x: [size, age]
    scale: standard
    panels: [fit, cost]
    script:
      - at: start
        ask: We add the age of the house. What sign do you expect for its weight?
      - at: end
        text: '**Negative:** of two houses of one size, the older is cheaper. The cost is down to {cost}.'

  - name: created-feature
    title: A feature of our own, frontage × depth
    features: {area: frontage * depth}
    x: [size, age, area]
    labels: {area: Lot area}
    scale: standard
    script:
      - at: start
        text: The model can only add. If **a product** matters, we have to supply it.
      - at: end
        text: Three features are too many to draw, so we plot **predicted against true** prices. The cost is {cost}.

  - name: shortcut
    scene: card
    title: Straight to the bottom
    text: |
      Stack $b$ and the weights in one vector $v$, and the rows in a matrix $X$.
      At the minimum the gradient is zero: $X^T (X v - y) = 0$
      That is a linear system, the **normal equation:** $X^T X v = X^T y$
    notes: This works because the cost is quadratic. Logistic regression has no such short cut.

  - name: normal-equation
    title: One jump, or many steps
    scene: race
    runs: [{alpha: 0.02, iterations: 2000}, {optimizer: normal-equation}]
    panels: [contour, work]
    script:
      - at: end
        ask: Then why does anyone use gradient descent?
      - at: end
        text: Solving grows with the **cube** of the number of features, and most models have no such formula.
        highlight: [work]

  - name: summary
    scene: card
    title: To take home
    text: |
      A **cost** turns fitting into finding the bottom of a bowl.
      With $\alpha$ too large the descent **diverges,** and with it too small it **crawls.**
      **Standardised** features make the bowl rounder, and the way short.
    notes: As an exercise, find the largest rate that still converges after standardising.
