package depot;

interface Rival { default String disputed() { return "Rival"; } }
