import { SimulationBench } from '../sim/measure.ts';

Object.assign(window, { SimulationBench });
